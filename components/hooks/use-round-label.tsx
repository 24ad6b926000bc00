import { useLocale, useTranslations } from "next-intl";
import type { RoundSummary } from "#lib/core/rounds/round";

/** Returns a function that gives a round's name, marked if the round is closed. */
export function useRoundLabel(): (round: Pick<RoundSummary, "name" | "state">) => string {
  const t = useTranslations("entry");
  const locale = useLocale();
  return ({ name, state }) => (state === "closed" ? t("closedRound", { round: name[locale] }) : name[locale]);
}
