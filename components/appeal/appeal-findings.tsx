import { useTranslations } from "next-intl";
import { Fragment, type ReactNode } from "react";
import { useViolationFormatter } from "#components/reading/attempts";
import { getOriginMessageKey, type OriginLabelKind } from "#components/reading/origin-label";
import type { Part, Summary } from "#engines/result/analysis";
import type { Result } from "#engines/result/result";
import { READING_STAGE_NAMES, type ReadingStageName } from "#engines/result/stages";
import { CitationNumbers } from "./appeal-layout.tsx";

/** Lists the parts of `result`, with its origin and the violations of its rejected drafts. */
export function AppealFindings({
  result,
  omittedPartIds,
  getPartName,
}: {
  result: Result;
  omittedPartIds: string[];
  getPartName(id: string): string;
}): ReactNode {
  const t = useTranslations("reading");
  const formatViolation = useViolationFormatter();
  const renderPart = (
    kind: OriginLabelKind,
    part: Part & Partial<Pick<Summary, "refusals">>,
    content: ReactNode,
  ): ReactNode =>
    !omittedPartIds.includes(part.id) && (
      <div key={part.id} className="break-inside-avoid">
        <h4 className="flex flex-wrap justify-between gap-x-3 font-medium">
          {getPartName(part.id)}
          <span className="font-normal text-soft text-xs">
            {part.status === "ok" ? t(getOriginMessageKey(kind, part)) : t(`status.${part.status}`)}
            {part.rerunFailed && ` · ${t("status.rerunFailed")}`}
            {part.model && ` · ${part.model} · ${part.promptVersion}`}
          </span>
        </h4>
        {part.status === "ok" && content}
        {part.refusals?.map((refusal) => (
          <p key={refusal.attempt} className="text-soft text-xs">
            {formatViolation(refusal)}
          </p>
        ))}
      </div>
    );
  const renderLine = (text: string, cites: number[] = []): ReactNode => (
    <p key={text + cites} lang={result.language}>
      {text} <CitationNumbers numbers={cites} />
    </p>
  );
  const summaries = [result.summary.overall, ...result.summary.answers].filter((summary) => summary !== null);
  const sections: Record<ReadingStageName, ReactNode> = {
    summary: [
      ...summaries.map((part) =>
        renderPart(
          "summary",
          part,
          part.sentences.map(({ text, cites }) => renderLine(text, cites)),
        ),
      ),
      ...result.keywords.map((part) => renderPart("keywords", part, renderLine(part.terms.join(", ") || "–"))),
    ],
    evidence: result.evidence.map((part) =>
      renderPart(
        "evidence",
        part,
        part.quotes.length ? (
          part.quotes.map(({ quote, sentence }) => (
            <blockquote key={sentence} className="mt-1 border-edge border-l-2 pl-2.5">
              {renderLine(quote, [sentence])}
            </blockquote>
          ))
        ) : (
          <p className="text-soft">{t(part.origin === "model" ? "noEvidence" : "noCues")}</p>
        ),
      ),
    ),
    questions: result.questions.map((set) =>
      renderPart(
        "questions",
        set,
        <>
          {renderLine(set.main, set.sources)}
          <div className="pl-3 text-[13px]">
            {[...set.probes, ...set.followups].map((probe) => renderLine(`– ${probe}`))}
            <p className="text-soft">
              {t(`coverage.${set.coverage}`)} <CitationNumbers numbers={set.cites} />
              {set.expected && ` · ${t("expected")}: ${set.expected}`}
            </p>
          </div>
        </>,
      ),
    ),
  };
  return READING_STAGE_NAMES.map((stage) => <Fragment key={stage}>{sections[stage]}</Fragment>);
}
