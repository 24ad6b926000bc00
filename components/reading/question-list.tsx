import { CircleCheck, CircleDashed, CircleHelp } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "#components/ui/badge";
import { EmptyState } from "#components/ui/empty-state";
import type { Language } from "#engines/essay/language";
import type { QuestionSet } from "#engines/result/analysis";
import { Citations, HighlightButton } from "./citations.tsx";
import type { Findings } from "./finding-links.tsx";
import { NoModelNote, PartCard } from "./part-card.tsx";
import { useWorkspace } from "./workspace-context.tsx";

const COVERAGE = {
  answered: { tone: "accent", Icon: CircleCheck },
  open: { tone: "warn", Icon: CircleHelp },
  unjudged: { tone: "neutral", Icon: CircleDashed },
} as const;

export function QuestionList({ findings: { questions } }: { findings: Findings }): ReactNode {
  const {
    areas,
    application: { language },
  } = useWorkspace().reading;
  const t = useTranslations("reading");
  const tTopics = useTranslations("topics");
  const locale = useLocale();
  return (
    <>
      <NoModelNote parts={questions}>{t("noModel.questions")}</NoModelNote>
      {!questions.length && <EmptyState title={t("noAreas")} hint={t("noAreasHint")} />}
      {questions.map((set) => (
        <PartCard
          key={set.id}
          id={set.id}
          part={set}
          kind="questions"
          title={areas.find(({ id }) => id === set.area)?.name[locale]}
          footer={
            set.withheld > 0 && (
              <p className="text-soft text-xs">
                {set.withheldFor.length && set.status === "ok"
                  ? t("withheld", {
                      count: set.withheld,
                      topics: set.withheldFor.map((id) => tTopics(id as "age")).join(", "),
                    })
                  : t("unscreened", { count: set.withheld })}
              </p>
            )
          }
        >
          <QuestionSetBody set={set} language={language} />
        </PartCard>
      ))}
    </>
  );
}

function QuestionSetBody({ set, language }: { set: QuestionSet; language: Language }): ReactNode {
  const t = useTranslations("reading");
  const renderList = (label: string, questions: string[]): ReactNode =>
    questions.length > 0 && (
      <div className="text-sm leading-relaxed">
        <p className="text-soft text-xs">{label}</p>
        <ul lang={language} className="mt-0.5 list-disc pl-4 marker:text-edge">
          {questions.map((question) => (
            <li key={question}>{question}</li>
          ))}
        </ul>
      </div>
    );
  return (
    <>
      <div lang={language} className="font-medium leading-relaxed">
        <HighlightButton focus={{ id: set.id, sentences: set.sources }}>{set.main}</HighlightButton>
      </div>
      {renderList(t("probes"), set.probes)}
      {renderList(t("followups"), set.followups)}
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1.5 border-t pt-2.5 text-soft text-xs has-[>:only-child:empty]:hidden">
        {set.fallbackReason !== "no-model" && <CoverageBadge coverage={set.coverage} />}
        <Citations sentences={set.cites} />
        {set.sources.length > 0 && (
          <span className="ml-auto flex items-center gap-2">
            {t("sources")} <Citations sentences={set.sources} />
          </span>
        )}
      </div>
      {set.coverage === "answered" && (
        <div className="rounded-lg bg-ground px-3 py-2.5 text-sm leading-relaxed">
          <p className="text-soft text-xs">{t(set.expected ? "expected" : "noExpected")}</p>
          {set.expected && (
            <div lang={language} className="mt-1">
              <HighlightButton focus={{ id: `${set.id}:expected`, sentences: set.cites }}>
                {set.expected}
              </HighlightButton>
            </div>
          )}
        </div>
      )}
    </>
  );
}

export function CoverageBadge({ coverage }: Pick<QuestionSet, "coverage">): ReactNode {
  const { tone, Icon } = COVERAGE[coverage];
  return (
    <Badge tone={tone}>
      <Icon /> {useTranslations("reading.coverage")(coverage)}
    </Badge>
  );
}
