import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useRoundLabel } from "#components/hooks/use-round-label";
import type { RoundSummary } from "#lib/core/rounds/round";
import { NavLinks } from "./nav-links.tsx";

export function RoundSwitch({ rounds, current }: { rounds: RoundSummary[]; current: RoundSummary }): ReactNode {
  const t = useTranslations();
  const getRoundLabel = useRoundLabel();
  const links = rounds.map((round) => ({
    href: `?round=${round.key}`,
    label: getRoundLabel(round),
    current: round.key === current.key,
  }));
  return <NavLinks label={t("export.round")} links={links} />;
}
