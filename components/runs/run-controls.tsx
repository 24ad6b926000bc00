"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { ActionButton } from "#components/forms/action-button";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import { Button } from "#components/ui/button";
import { Dialog } from "#components/ui/dialog";

export type ControlAction = ServerAction<{ cycleId: string; control: "pause" | "resume" | "cancel" }>;

export function RunControls({
  cycleId,
  isPaused,
  controlRun,
}: {
  cycleId: string;
  isPaused: boolean;
  controlRun: ControlAction;
}): ReactNode {
  const t = useTranslations("run");
  const [isConfirming, setConfirming] = useState(false);
  const toggle = isPaused ? "resume" : "pause";
  return (
    <>
      <Button variant="ghost" onClick={() => setConfirming(true)}>
        {t("cancel")}
      </Button>
      <ActionButton action={controlRun} input={{ cycleId, control: toggle }} variant={isPaused ? "primary" : "outline"}>
        {t(toggle)}
      </ActionButton>
      {isConfirming && (
        <Dialog title={t("cancelTitle")} hint={t("cancelHint")} onClose={() => setConfirming(false)}>
          <ActionButton action={controlRun} input={{ cycleId, control: "cancel" }} variant="primary" className="w-full">
            {t("cancel")}
          </ActionButton>
        </Dialog>
      )}
    </>
  );
}
