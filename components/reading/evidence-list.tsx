import { X } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { buildPartId } from "#engines/result/part-id";
import { Attribution } from "./annotations.tsx";
import { Citations, HighlightButton, VerbatimQuote } from "./citations.tsx";
import { type Findings, getCompetencyColor, getSentenceText, listEvidence } from "./finding-links.tsx";
import { NoModelNote, PartCard } from "./part-card.tsx";
import { useWorkspace } from "./workspace-context.tsx";

export function EvidenceList({ findings: { evidence } }: { findings: Findings }): ReactNode {
  const t = useTranslations();
  const locale = useLocale();
  const { reading, links, addAnnotation } = useWorkspace();
  return (
    <>
      <NoModelNote parts={evidence}>{t("reading.noModel.evidence")}</NoModelNote>
      {reading.competencies.map(({ id: competency, name, definition, rated, analyzedDefinition }, index) => {
        const part = evidence.find((other) => other.competency === competency);
        const entries = listEvidence(reading, competency);
        if (!part && !rated && !entries.length) return null;
        const [id, color] = [buildPartId("evidence", competency), getCompetencyColor(index)];
        const sentences = links.find((link) => link.id === id)?.sentences ?? [];
        const quotes = entries.map(({ sentence, annotation }) => {
          const isDismissed = annotation?.kind === "dismissal";
          return (
            <div key={sentence}>
              <div lang={reading.application.language} className="flex items-start gap-1 leading-relaxed">
                <HighlightButton
                  focus={{ id: `${id}:${sentence}`, sentences: [sentence], color }}
                  className={`mr-1.5 min-w-0 flex-1 ${isDismissed ? "text-soft line-through" : ""}`}
                >
                  <VerbatimQuote color={isDismissed ? undefined : color}>
                    {getSentenceText(reading, sentence)}
                  </VerbatimQuote>
                </HighlightButton>
                <Citations sentences={[sentence]} color={color} />
                {!annotation && (
                  <button
                    type="button"
                    aria-label={t("remark.dismiss")}
                    title={t("remark.dismiss")}
                    onClick={() => addAnnotation({ kind: "dismissal", target: competency, sentence })}
                    className="grid size-6 shrink-0 place-items-center rounded-md text-edge hover:text-ink"
                  >
                    <X className="size-3.5" />
                  </button>
                )}
              </div>
              {annotation && <Attribution annotation={annotation} />}
            </div>
          );
        });
        return (
          <PartCard
            key={id}
            id={id}
            part={part}
            kind="evidence"
            footer={quotes}
            title={
              <HighlightButton focus={{ id, sentences, color }}>
                <span style={{ color }}>{name[locale]}</span>
              </HighlightButton>
            }
          >
            <p className="text-[13px] text-soft">{definition[locale]}</p>
            {part?.origin === "model" && analyzedDefinition && (
              <p className="text-warn text-xs">
                {t("reading.previousDefinition", { definition: analyzedDefinition[locale] })}
              </p>
            )}
            {!entries.length && (
              <p className="text-sm">
                {t(`reading.${part ? (part.origin === "model" ? "noEvidence" : "noCues") : "notSought"}`)}
              </p>
            )}
          </PartCard>
        );
      })}
    </>
  );
}
