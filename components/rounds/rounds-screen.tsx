"use client";

import { Plus } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Button } from "#components/ui/button";
import type { RoundOverview } from "#lib/features/rounds/get-round-overview";
import { ROUND_LIMITS } from "#lib/features/rounds/requests";
import { AddRoundDialog } from "./add-round-dialog.tsx";
import type { RoundActions } from "./round-actions.tsx";
import { RoundCard } from "./round-card.tsx";
import { RoundControls } from "./round-controls.tsx";

interface Props extends RoundOverview {
  cycleId: string;
  /** Undefined without the `manageCycles` permission. */
  actions?: RoundActions;
}

export function RoundsScreen({ cycleId, rounds, competencies, actions }: Props): ReactNode {
  const t = useTranslations("roundSetup");
  const [isAdding, setAdding] = useState(false);
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-3">
        <p className="text-sm text-soft leading-relaxed">{t(actions ? "hint" : "readOnlyHint")}</p>
        {actions && rounds.length < ROUND_LIMITS.rounds && (
          <Button variant="primary" onClick={() => setAdding(true)}>
            <Plus /> {t("add.title")}
          </Button>
        )}
      </div>
      <ol className="space-y-3">
        {rounds.map((round, index) => (
          <li key={round.id}>
            <RoundCard round={round} number={index + 1} competencies={competencies}>
              {actions && <RoundControls {...{ round, rounds, competencies, actions }} />}
            </RoundCard>
          </li>
        ))}
      </ol>
      {isAdding && actions && <AddRoundDialog {...{ cycleId, rounds, actions }} onClose={() => setAdding(false)} />}
    </>
  );
}
