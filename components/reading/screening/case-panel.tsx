import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "#components/ui/badge";
import { Notice } from "#components/ui/notice";
import { SegmentedControl } from "#components/ui/segmented-control";
import { type Summary, VERDICTS } from "#engines/result/analysis";
import type { VisibleCase } from "#lib/features/screening/get-case";
import { Citations, HighlightButton, VerbatimQuote } from "../citations.tsx";
import { getSentenceText } from "../finding-links.tsx";
import { NoModelNote, PartCard } from "../part-card.tsx";
import { useWorkspace } from "../workspace-context.tsx";
import { GateCard } from "./gate-card.tsx";
import { useSignOffDraft } from "./use-sign-off-draft.tsx";

const TONES = { shown: "accent", unclear: "warn", "not-shown": "neutral", unjudged: "neutral" } as const;

function Quotes({ id, cites }: { id: string; cites: number[] }): ReactNode {
  const { reading } = useWorkspace();
  return cites.map((sentence) => (
    <div key={sentence} lang={reading.application.language} className="flex items-start gap-1 leading-relaxed">
      <HighlightButton focus={{ id: `${id}:${sentence}`, sentences: [sentence] }} className="mr-1.5 min-w-0 flex-1">
        <VerbatimQuote>{getSentenceText(reading, sentence)}</VerbatimQuote>
      </HighlightButton>
      <Citations sentences={[sentence]} />
    </div>
  ));
}

function GeneratedSummaryCard({
  part,
  title,
  emptyText,
}: {
  part: Summary;
  title: string;
  emptyText: string;
}): ReactNode {
  return (
    <PartCard id={part.id} part={part} kind="written" title={title}>
      {part.sentences.map(({ text, cites }) => (
        <div key={text} className="flex items-start gap-1 leading-relaxed">
          <HighlightButton focus={{ id: part.id + text, sentences: cites }} className="mr-1.5 min-w-0 flex-1">
            {text}
          </HighlightButton>
          <Citations sentences={cites} />
        </div>
      ))}
      {!part.sentences.length && <p className="text-sm text-soft">{emptyText}</p>}
    </PartCard>
  );
}

export function CasePanel({ screening }: { screening: VisibleCase }): ReactNode {
  const t = useTranslations("case");
  const { findings, contradictions, brief, challenge, signOffs, refusal, gate, previousRole } = screening;
  const signOffDraft = useSignOffDraft(screening);
  const { verdicts } = signOffDraft.draft;
  const escalations = signOffs[0]?.escalations ?? screening.escalations;
  const isExtracted = brief.fallbackReason === "no-model";
  return (
    <>
      {previousRole !== undefined && (
        <Notice tone="warn" title={t("otherRole", { role: previousRole })}>
          <p>{t("otherRoleHint")}</p>
        </Notice>
      )}
      {escalations.length > 0 && (
        <Notice
          tone={gate === "closed" ? "neutral" : "warn"}
          title={t(gate === "signOff" ? "willEscalate" : "escalated")}
        >
          {escalations.map((reason) => (
            <p key={reason}>{t(`escalation.${reason}`)}</p>
          ))}
        </Notice>
      )}
      <NoModelNote parts={[brief, contradictions, ...findings]}>{t("noModel")}</NoModelNote>
      {!isExtracted && <GeneratedSummaryCard part={brief} title={t("brief")} emptyText={t("noBrief")} />}
      {challenge && <GeneratedSummaryCard part={challenge} title={t("challenge")} emptyText={t("noChallenge")} />}
      {contradictions.fallbackReason !== "no-model" && (
        <PartCard id={contradictions.id} part={contradictions} kind="pointed" title={t("contradictions")}>
          {contradictions.pairs.map(({ about, cites }) => (
            <div key={String(cites)} className="space-y-2">
              <Badge tone="warn">{t(`about.${about}`)}</Badge>
              <Quotes id={String(cites)} cites={cites} />
            </div>
          ))}
          {!contradictions.pairs.length && contradictions.origin === "model" && (
            <p className="text-sm text-soft">{t("noContradictions")}</p>
          )}
        </PartCard>
      )}
      {findings.map((finding) => {
        const { id, criterion, text, required, verdict, cites } = finding;
        const footer = (
          <>
            {signOffs.map(
              ({ reviewerId, reviewer, verdicts: reviewerVerdicts }) =>
                reviewerVerdicts[criterion] &&
                reviewerVerdicts[criterion] !== verdict && (
                  <p key={reviewerId} className="text-sm">
                    {reviewer}:{" "}
                    <Badge tone={TONES[reviewerVerdicts[criterion]]}>
                      {t(`verdict.${reviewerVerdicts[criterion]}`)}
                    </Badge>
                  </p>
                ),
            )}
            {!refusal && (
              <div className="flex items-center gap-3 *:last:flex-1">
                <span aria-hidden className="text-soft text-xs">
                  {t("mine")}
                </span>
                <SegmentedControl
                  label={t("yours", { criterion: text })}
                  options={VERDICTS.map((value) => ({ value, label: t(`verdict.${value}`) }))}
                  value={verdicts[criterion]}
                  onChange={(value) => signOffDraft.updateDraft({ verdicts: { ...verdicts, [criterion]: value } })}
                />
              </div>
            )}
          </>
        );
        return (
          <PartCard
            key={id}
            id={id}
            part={finding}
            kind="criterion"
            footer={footer}
            title={<HighlightButton focus={{ id, sentences: cites }}>{text}</HighlightButton>}
          >
            <p className="flex gap-1.5">
              <Badge tone={TONES[verdict]}>{t(`verdict.${verdict}`)}</Badge>
              <Badge>{t(required ? "required" : "preferred")}</Badge>
            </p>
            <Quotes id={id} cites={cites} />
            {finding.origin === "extract" && !cites.length && <p className="text-sm text-soft">{t("noMatch")}</p>}
          </PartCard>
        );
      })}
      <GateCard screening={screening} {...signOffDraft} />
    </>
  );
}
