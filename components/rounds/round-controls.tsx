import { ArrowDown, ArrowUp, Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useActionMutation } from "#components/hooks/use-action-mutation";
import { Button } from "#components/ui/button";
import type { RoundOverview } from "#lib/features/rounds/get-round-overview";
import type { RoundChange } from "#lib/features/rounds/requests";
import { NO_EFFECTS } from "#lib/features/rounds/requests";
import { CloseDialog } from "./close-dialog.tsx";
import { ConfirmChangeDialog, type PendingChange } from "./confirm-change-dialog.tsx";
import { FormDialog } from "./form-dialog.tsx";
import { ReopenDialog } from "./reopen-dialog.tsx";
import type { RoundDialogProps } from "./round-actions.tsx";
import { ScoreUploadButton } from "./score-upload.tsx";
import { SettingsDialog } from "./settings-dialog.tsx";

type Props = RoundOverview & Omit<RoundDialogProps, "onClose">;

export function RoundControls({ round, rounds, competencies, actions }: Props): ReactNode {
  const t = useTranslations("roundSetup");
  const [dialog, setDialog] = useState<"settings" | "form" | "close" | "reopen" | PendingChange>();
  const { mutate, isPending, error } = useActionMutation(actions.changeRounds);
  const dialogProps = { round, actions, onClose: () => setDialog(undefined) };
  const { cycleId, key } = round;
  const index = rounds.indexOf(round);
  const [previous, next] = [rounds[index - 1], rounds[index + 1]];

  function renderChangeButton(label: string, icon: ReactNode, isEnabled: boolean, change: RoundChange): ReactNode {
    // A move that affects nobody is applied at once. A removal is always confirmed.
    const confirmedEffects = change.type === "move" ? NO_EFFECTS : undefined;
    const requestChange = (): void =>
      mutate({ cycleId, change, confirmedEffects }, (result) => result.isApplied || setDialog({ change, result }));
    return (
      <Button
        variant="ghost"
        aria-label={label}
        title={label}
        disabled={!isEnabled}
        onClick={() => isPending || requestChange()}
      >
        {icon}
      </Button>
    );
  }
  return (
    <div className="flex flex-wrap items-center gap-1.5">
      {error && (
        <span role="alert" className="text-danger text-sm">
          {error}
        </span>
      )}
      {!round.isFixed && rounds.length > 1 && (
        <div className="flex">
          {renderChangeButton(t("moveUp"), <ArrowUp />, previous?.isFixed === false, {
            type: "move",
            key,
            afterKey: rounds[index - 2]?.key ?? null,
          })}
          {renderChangeButton(t("moveDown"), <ArrowDown />, Boolean(next), {
            type: "move",
            key,
            afterKey: next?.key ?? null,
          })}
          {renderChangeButton(t("remove"), <Trash2 />, true, { type: "remove", key })}
        </div>
      )}
      {round.state === "open" ? (
        <>
          {round.kind === "assessment" ? (
            <ScoreUploadButton round={round} />
          ) : (
            <Button onClick={() => setDialog("form")}>{t("form.open")}</Button>
          )}
          <Button onClick={() => setDialog("settings")}>{t("settings.open")}</Button>
          <Button onClick={() => setDialog("close")}>{t("close.open")}</Button>
        </>
      ) : (
        <Button onClick={() => setDialog("reopen")}>{t("reopen.open")}</Button>
      )}
      {dialog === "settings" && <SettingsDialog {...dialogProps} />}
      {dialog === "form" && <FormDialog {...dialogProps} competencies={competencies} />}
      {dialog === "close" && <CloseDialog {...dialogProps} isPreviousOpen={previous?.state === "open"} />}
      {dialog === "reopen" && <ReopenDialog {...dialogProps} />}
      {typeof dialog === "object" && <ConfirmChangeDialog {...dialogProps} {...dialog} onOutdated={setDialog} />}
    </div>
  );
}
