import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { Dialog } from "#components/ui/dialog";
import { SHORTCUTS, type Shortcut } from "./shortcuts.tsx";
import { useWorkspace, type Workspace } from "./workspace-context.tsx";

const TEXT_INPUT_SELECTOR = "textarea, select, input:not([type=radio], [type=checkbox])";

const listAvailableShortcuts = ({ reading }: Workspace): Shortcut[] =>
  SHORTCUTS.filter(({ isStaffOnly }) => reading.canDecide || !isStaffOnly);

/**
 * Binds the shortcuts while the workspace is mounted. They are disabled in dialogs, in text inputs and during submit.
 */
export function useShortcuts(workspace: Workspace): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const focusedInput =
      event.target instanceof HTMLElement && event.target.matches(TEXT_INPUT_SELECTOR) ? event.target : undefined;
    if (event.altKey || event.defaultPrevented || document.querySelector("[role=dialog]") || workspace.isSubmitting)
      return;
    const key = event.code.replace("NumpadEnter", "Enter").replace("Numpad", "Digit");
    const code = `${event.ctrlKey || event.metaKey ? "Mod+" : ""}${event.shiftKey ? "Shift+" : ""}${key}`;
    if (focusedInput && code === "Escape") focusedInput.blur();
    if (focusedInput && (code !== "Mod+Enter" || event.isComposing)) return;

    const shortcut = listAvailableShortcuts(workspace).find(({ codes }) => codes.includes(code));
    if (!shortcut) return;
    event.preventDefault();
    // Ignore key repeat, which would skip unread essays or give every competency the same rating.
    if (!event.repeat || shortcut.name === "sentence") shortcut.run(workspace, shortcut.codes.indexOf(code));
  });
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
}

export function HelpDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useTranslations();
  return (
    <Dialog title={t("reading.help")} hint={t("reading.helpHint")} onClose={onClose}>
      <dl className="grid grid-cols-[auto_1fr] items-center gap-x-5 gap-y-2.5 text-sm">
        {listAvailableShortcuts(useWorkspace()).map(({ name, keyLabels }) => (
          <div key={name} className="contents">
            <dt className="flex gap-1">
              {keyLabels.map((key) => (
                <kbd
                  key={key}
                  className="min-w-6 rounded-md border bg-ground px-1.5 py-0.5 text-center font-sans text-xs"
                >
                  {key}
                </kbd>
              ))}
            </dt>
            <dd>{t(`keys.${name}`)}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
