import { Flag as FlagIcon } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ActionButton } from "#components/forms/action-button";
import { FLAG_KINDS_NEEDING_CONFIRMATION } from "#engines/preprocess/flags/flag";
import { Citations } from "./citations.tsx";
import { OmissionDetail } from "./omission-detail.tsx";
import { READING_QUERY_KEY } from "./reading-query.tsx";
import { useWorkspace } from "./workspace-context.tsx";

const MAX_CITATION_COUNT = 8;

/** Lists the flags of the answer at index `answer`. Flags are informational and imply no decision. */
export function AnswerFlags({ answer }: { answer: number }): ReactNode {
  const t = useTranslations("reading.flag");
  const { reading, actions } = useWorkspace();
  const { id: applicantId, cycle, round, canDecide, canManage } = reading;
  const buttonProps = {
    variant: "outline",
    className: "h-7 px-2 text-ink text-xs",
    invalidates: READING_QUERY_KEY,
  } as const;

  return reading.flags
    .filter((flag) => flag.answer === answer && !(flag.kind === "misaligned" && flag.verdict))
    .map(({ id, kind, sentences, detail, verdict, judge, otherId }) => {
      const canJudge = canDecide && FLAG_KINDS_NEEDING_CONFIRMATION.includes(kind);
      const [measurement, unit] = kind === "over-limit" ? (detail?.split(" ") ?? []) : [];
      return (
        <div
          key={id}
          className={`mb-3 flex flex-wrap items-center gap-x-2 gap-y-1 rounded-lg px-3 py-1.5 text-[13px] ${verdict === "dismissed" || kind === "disclosure" ? "bg-ground text-soft" : "bg-warn-wash text-warn"}`}
        >
          <FlagIcon className="size-3.5 shrink-0" />
          <span className="font-medium">{t(kind)}</span>
          {unit && t("measured", { figures: measurement ?? "", unit })}
          <OmissionDetail kind={kind} detail={detail} hiddenText={reading.hiddenText} />
          {otherId && (
            <Link href={`/applicants/${otherId}`} target="_blank" prefetch={false} className="py-0.5 underline">
              {detail}
            </Link>
          )}
          <Citations sentences={sentences.slice(0, MAX_CITATION_COUNT)} />
          <span className="ml-auto flex flex-wrap items-center gap-1.5">
            {verdict ? t(verdict, { judge: judge ?? "" }) : canJudge && t("unconfirmed")}
            {canJudge &&
              (verdict ? ([null] as const) : (["confirmed", "dismissed"] as const)).map((next) => (
                <ActionButton key={next} {...buttonProps} action={actions.setFlagVerdict} input={{ id, verdict: next }}>
                  {t(`set.${next ?? "open"}`)}
                </ActionButton>
              ))}
            {kind === "misaligned" && canManage && (
              <ActionButton
                {...buttonProps}
                action={actions.confirmPairing}
                input={{ cycleId: cycle.id, filter: { round: round.key }, ids: [applicantId] }}
              >
                {t("pairingRight")}
              </ActionButton>
            )}
          </span>
        </div>
      );
    });
}
