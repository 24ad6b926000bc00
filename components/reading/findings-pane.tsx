import { ChevronsUpDown } from "lucide-react";
import { useTranslations } from "next-intl";
import { Tabs } from "radix-ui";
import { type ComponentType, type ReactNode, useState } from "react";
import { Button } from "#components/ui/button";
import { EmptyState } from "#components/ui/empty-state";
import { Notice } from "#components/ui/notice";
import { hasFailed, listParts } from "#engines/result/part";
import { isReadingStage, READING_STAGE_NAMES, type ReadingStageName } from "#engines/result/stages";
import { DecisionPanel } from "./decision/decision-panel.tsx";
import { EvidenceList } from "./evidence-list.tsx";
import type { Findings, Tab } from "./finding-links.tsx";
import { PendingCorrections } from "./pending-corrections.tsx";
import { QuestionList } from "./question-list.tsx";
import { ScorecardBar, ScorecardPanel } from "./scorecard/scorecard-panel.tsx";
import { CasePanel } from "./screening/case-panel.tsx";
import { SummaryList } from "./summary-list.tsx";
import { useWorkspace } from "./workspace-context.tsx";

const STAGE_PANELS: Record<ReadingStageName, ComponentType<{ findings: Findings }>> = {
  summary: SummaryList,
  evidence: EvidenceList,
  questions: QuestionList,
};

export function FindingsPane(): ReactNode {
  const t = useTranslations("reading");
  const { reading, tab, setTab } = useWorkspace();
  const { findings, analysis, canDecide, screening } = reading;
  const waiting = <EmptyState title={t(`waiting.${analysis}`)} hint={t(`waiting.${analysis}Hint`)} />;
  const sampleModel = reading.cycle.sample && findings?.evidence.find(({ model }) => model)?.model;
  // A job that crashed stores no result, so no part shows its failure.
  const isCrashed = analysis === "failed" && findings && !screening && !listParts(findings).some(hasFailed);
  function renderStagePanel(stage: ReadingStageName): ReactNode {
    const Panel = STAGE_PANELS[stage];
    return findings ? (
      <Panel findings={findings} />
    ) : (
      <>
        <PendingCorrections stage={stage} />
        {waiting}
      </>
    );
  }
  const panels: Partial<Record<Tab, ReactNode>> = {
    ...(screening && { screening: <CasePanel screening={screening} /> }),
    ...Object.fromEntries(READING_STAGE_NAMES.map((stage) => [stage, renderStagePanel(stage)])),
    scorecard: <ScorecardPanel />,
    ...(canDecide && { decision: <DecisionPanel /> }),
  };
  // A phone's viewport cannot fit both the essay and a panel at full size.
  const [isCollapsed, setCollapsed] = useState(false);
  const tabs = Object.keys(panels) as Tab[];
  return (
    <Tabs.Root
      value={tab in panels ? tab : "summary"}
      onValueChange={(next) => setTab(next as Tab)}
      className={`relative flex min-h-0 flex-col max-md:border-t md:border-l ${tab === "scorecard" ? "max-md:h-[66dvh]" : isCollapsed ? "max-md:**:[[role=tabpanel]]:hidden" : "max-md:h-[44dvh]"}`}
    >
      <Tabs.List
        aria-label={t("findings")}
        className="flex shrink-0 gap-2.5 overflow-x-auto px-3 max-md:mr-10 shadow-[inset_0_-1px_var(--color-line)] lg:gap-4 lg:px-5"
      >
        {tabs.map((name) => (
          <Tabs.Trigger
            key={name}
            value={name}
            onClick={() => setCollapsed(false)}
            className="-outline-offset-2 h-[45px] shrink-0 border-transparent border-b-2 font-medium text-[13px] lg:text-sm text-soft hover:text-ink aria-selected:border-accent aria-selected:text-ink"
          >
            {t(name)}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      <Button
        variant="ghost"
        aria-label={t("fold")}
        aria-pressed={isCollapsed}
        onClick={() => [setCollapsed(!isCollapsed || tab === "scorecard"), tab === "scorecard" && setTab("summary")]}
        className="absolute top-1 right-1 md:hidden"
      >
        <ChevronsUpDown />
      </Button>
      {tabs.map((name) => (
        <Tabs.Content
          key={name}
          value={name}
          className="-outline-offset-2 relative flex-1 scroll-py-4 space-y-3 overflow-y-auto p-4"
        >
          {sampleModel && isReadingStage(name) && (
            <p className="text-sm text-soft">{t("sampleModel", { model: sampleModel })}</p>
          )}
          {isCrashed && isReadingStage(name) && <Notice tone="warn" title={t("status.rerunCrashed")} />}
          {panels[name]}
        </Tabs.Content>
      ))}
      <ScorecardBar />
    </Tabs.Root>
  );
}
