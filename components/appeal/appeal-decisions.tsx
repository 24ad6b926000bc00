import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useTimeFormatter } from "#components/hooks/use-time-formatter";
import type { Appeal, AppealDecision } from "#lib/features/appeals/appeal";
import { BasisList } from "./appeal-basis.tsx";
import { EventList } from "./appeal-history.tsx";
import { LabelledRow, Section, Subheading, TypedText } from "./appeal-layout.tsx";

/** Prints an overview, then each decision with what stood at it and what followed, then the history before them. */
export function AppealDecisions({ appeal }: { appeal: Appeal }): ReactNode {
  const t = useTranslations("appeal");
  const tChoice = useTranslations("choice");
  const formatTime = useTimeFormatter();
  const { decisions, history, current } = appeal;
  if (current)
    return (
      <>
        <Section title={t("current")}>
          <p>{t("noDecision")}</p>
          <BasisList basis={current} appeal={appeal} />
        </Section>
        <Section title={t("history")}>
          <EventList events={history} appeal={appeal} />
        </Section>
      </>
    );

  const formatTitle = ({ roundName, status, override }: AppealDecision, index: number): string =>
    t("decision", { number: index + 1, round: roundName, choice: tChoice(override ? "override" : status) });
  const renderEffects = (decision: AppealDecision): ReactNode =>
    (["suspended", "restored"] as const).flatMap((effect) =>
      decision[`${effect}Indexes`].map((index) => (
        <p key={index}>{t(`effect.${effect}`, { number: index + 1, round: decisions[index]?.roundName ?? "" })}</p>
      )),
    );
  const eventIndexes = history.flatMap(({ type }, index) => (type === "decision" ? index : []));
  return (
    <>
      <Section title={t("decisions")}>
        <dl className="-mt-3 *:first:border-t-0">
          {[...decisions.entries()].map(([index, decision]) => {
            const nextIndex = decisions.findIndex(({ round }, other) => other > index && round === decision.round);
            return (
              <LabelledRow key={index} label={formatTime(decision.at, "second")}>
                <span className="font-medium">{formatTitle(decision, index)}</span> · {decision.author}
                {renderEffects(decision)}
                {nextIndex > 0 && <p className="text-soft">{t("replacedBy", { number: nextIndex + 1 })}</p>}
                {nextIndex < 0 && appeal.suspendedRounds.includes(decision.round) && (
                  <p className="text-soft">{t("suspended")}</p>
                )}
              </LabelledRow>
            );
          })}
        </dl>
        <p className="text-soft">{t("guide")}</p>
      </Section>
      {[...decisions.entries()].map(([index, decision]) => {
        // The slice ends with the next decision, if there is one.
        const laterEvents = history.slice(
          (eventIndexes[index] ?? 0) + 1,
          (eventIndexes[index + 1] ?? history.length) + 1,
        );
        return (
          <Section key={index} title={formatTitle(decision, index)}>
            <div className="break-inside-avoid space-y-1">
              <p>{t("decidedBy", { author: decision.author, at: formatTime(decision.at, "second") })}</p>
              <TypedText>{decision.reason}</TypedText>
              {renderEffects(decision)}
            </div>
            <Subheading>{t("basis")}</Subheading>
            <BasisList basis={decision.basis} appeal={appeal} />
            <Subheading>{t("afterwards")}</Subheading>
            {laterEvents.length ? (
              <EventList events={laterEvents} appeal={appeal} />
            ) : (
              <p className="text-soft">{t("noChanges")}</p>
            )}
          </Section>
        );
      })}
      <Section title={t("earlierHistory")}>
        <div className="-mt-3 [&_dl>:first-child]:border-t-0">
          <EventList events={history.slice(0, eventIndexes[0])} appeal={appeal} />
        </div>
      </Section>
    </>
  );
}
