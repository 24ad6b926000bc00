import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { buildSummaryId } from "#engines/result/part-id";
import type { ReadingStageName } from "#engines/result/stages";
import { Attribution, CorrectionText, findCorrection } from "./annotations.tsx";
import { VerbatimQuote } from "./citations.tsx";
import { getSentenceText, listEvidence } from "./finding-links.tsx";
import { PartCard } from "./part-card.tsx";
import { useWorkspace } from "./workspace-context.tsx";

/** Shows the readers' corrections to `stage` while the revision has no result, as after a CV is attached. */
export function PendingCorrections({ stage }: { stage: ReadingStageName }): ReactNode {
  const t = useTranslations("reading");
  const locale = useLocale();
  const { reading } = useWorkspace();
  if (stage === "summary")
    return [undefined, ...reading.application.answers.keys()].map((answerIndex) => {
      const id = buildSummaryId(answerIndex);
      const correction = findCorrection(reading, id);
      const title = answerIndex === undefined ? t("overall") : t("answer", { number: answerIndex + 1 });
      return (
        correction && (
          <PartCard key={id} id={id} kind="summary" title={title}>
            <CorrectionText correction={correction} />
          </PartCard>
        )
      );
    });
  if (stage !== "evidence") return null;
  return reading.competencies.map(({ id, name }) => {
    const quotes = listEvidence(reading, id).map(({ sentence, annotation }) => (
      <div key={sentence}>
        <div
          lang={reading.application.language}
          className={annotation?.kind === "dismissal" ? "text-soft line-through" : ""}
        >
          <VerbatimQuote>{getSentenceText(reading, sentence)}</VerbatimQuote>
        </div>
        {annotation && <Attribution annotation={annotation} />}
      </div>
    ));
    return (
      quotes.length > 0 && (
        <PartCard key={id} id={id} kind="evidence" title={name[locale]}>
          {quotes}
        </PartCard>
      )
    );
  });
}
