import type { ComponentProps, ReactNode } from "react";
import { useUnloadWarning } from "#components/hooks/use-leave-warning";
import { useSessionState } from "#components/hooks/use-session-state";
import { TextField } from "#components/ui/field";
import { useActionSuccess } from "./action-form.tsx";

/**
 * A text field of an `ActionForm`. Its text is kept under `draftKey` until the action succeeds, so it survives closing
 * the dialog and signing in again.
 */
export function DraftTextField({
  draftKey,
  ...props
}: ComponentProps<typeof TextField> & { draftKey: string }): ReactNode {
  const [text, setText] = useSessionState(draftKey, "");
  useUnloadWarning(text !== "");
  useActionSuccess(() => setText(""));
  return <TextField {...props} value={text} onChange={({ target }) => setText(target.value)} />;
}
