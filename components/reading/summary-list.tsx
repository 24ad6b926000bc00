import { Pencil } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useSessionState } from "#components/hooks/use-session-state";
import { Badge } from "#components/ui/badge";
import type { Keywords, Summary } from "#engines/result/analysis";
import { CorrectableSummary, findCorrection } from "./annotations.tsx";
import { Attempts } from "./attempts.tsx";
import { Citations, HighlightButton, VerbatimQuote } from "./citations.tsx";
import type { Findings } from "./finding-links.tsx";
import { NoModelNote, OriginBadge, PartCard } from "./part-card.tsx";
import { useWorkspace } from "./workspace-context.tsx";

export function SummaryList({ findings: { summary, keywords } }: { findings: Findings }): ReactNode {
  const t = useTranslations("reading");
  const cvLabel = useTranslations("cvs")("cv");
  const { answers } = useWorkspace().reading.application;
  const summaries = [summary.overall, ...summary.answers];
  return (
    <>
      <NoModelNote parts={summaries}>{t("noModel.summary")}</NoModelNote>
      {summaries.map((part, number) => {
        const title = answers[number - 1]?.kind === "cv" ? cvLabel : number ? t("answer", { number }) : t("overall");
        if (!part)
          return (
            <p key={title} className="rounded-xl border border-dashed p-4 text-sm text-soft">
              {title} · {t("flag.blank")}
            </p>
          );
        return (
          <SummaryCard
            key={title}
            title={title}
            summary={part}
            keywords={keywords.find(({ answer }) => answer === number - 1)}
          />
        );
      })}
    </>
  );
}

function SummaryCard({
  title,
  summary,
  keywords,
}: {
  title: string;
  summary: Summary;
  keywords?: Keywords;
}): ReactNode {
  const t = useTranslations("remark");
  const { reading } = useWorkspace();
  const {
    id,
    application: { language },
  } = reading;
  const [isEditing, setEditing] = useSessionState(`correcting ${id} ${summary.id}`, false);
  const isCorrected = findCorrection(reading, summary.id) !== undefined;
  const badge = (
    <span className="flex shrink-0 items-center">
      {(summary.status === "ok" || isCorrected) && (
        <button
          type="button"
          aria-label={t("correct")}
          title={t("correct")}
          onClick={() => setEditing(!isEditing)}
          className="grid size-6 place-items-center rounded-md text-edge hover:text-ink"
        >
          <Pencil className="size-3.5" />
        </button>
      )}
      {isCorrected ? <Badge>{t("corrected")}</Badge> : <OriginBadge part={summary} kind="summary" />}
    </span>
  );
  const terms = keywords && (keywords.terms.length > 0 || keywords.status !== "ok") && (
    <div className="flex items-start justify-between gap-3 border-t pt-2.5">
      <ul lang={language} className="flex min-w-0 flex-wrap gap-x-2.5 text-[13px] text-soft">
        {keywords.terms.map((term) => (
          <li key={term} className="before:mr-px before:text-edge before:content-['#']">
            {term}
          </li>
        ))}
      </ul>
      <OriginBadge part={keywords} kind="keywords" />
    </div>
  );
  return (
    <PartCard
      id={summary.id}
      part={summary}
      badge={badge}
      isCorrected={isCorrected}
      kind="summary"
      title={title}
      footer={
        <>
          <Attempts summary={summary} />
          {terms}
        </>
      }
    >
      <CorrectableSummary summary={summary} isEditing={isEditing} onClose={() => setEditing(false)}>
        {summary.sentences.map(({ text, cites }, line) => {
          const id = `${summary.id}:${line}`;
          return (
            <div
              key={id}
              id={id}
              lang={language}
              className="flex items-start justify-between gap-3 leading-relaxed [&>span:last-child]:max-w-14"
            >
              <HighlightButton focus={{ id, sentences: cites }} className="min-w-0">
                {summary.origin === "extract" ? <VerbatimQuote>{text}</VerbatimQuote> : text}
              </HighlightButton>
              <Citations sentences={cites} />
            </div>
          );
        })}
      </CorrectableSummary>
    </PartCard>
  );
}
