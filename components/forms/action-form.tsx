"use client";

import { createContext, type ReactNode, use, useEffect, useState } from "react";
import {
  type ActionMutationOptions,
  type ServerAction,
  useActionMutation,
} from "#components/hooks/use-action-mutation";
import { Button } from "#components/ui/button";
import { Notice } from "#components/ui/notice";

interface Props<Input, Output> extends ActionMutationOptions {
  action: ServerAction<Input, Output>;
  /** Builds the action's input. Defaults to `Object.fromEntries(fields)`. */
  buildInput?(fields: FormData): Input;
  onSuccess?(output: Output): void;
  submitLabel: string;
  disabled?: boolean;
  children: ReactNode;
}

const SuccessListeners = createContext(new Set<() => void>());

/** Calls `listener` when the enclosing `ActionForm`'s action succeeds. */
export function useActionSuccess(listener: () => void): void {
  const listeners = use(SuccessListeners);
  useEffect(() => {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  });
}

/** Submits its fields to `action`, which validates them. The fields keep their values if the action fails. */
export function ActionForm<Input, Output>({
  action,
  buildInput,
  invalidates,
  onSuccess,
  submitLabel,
  disabled,
  children,
}: Props<Input, Output>): ReactNode {
  const { mutate, isPending, error } = useActionMutation(action, { invalidates });
  const [successListeners] = useState(() => new Set<() => void>());
  return (
    <form
      method="post"
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault();
        const fields = new FormData(event.currentTarget);
        // Copied now, because the action's refresh can unmount the fields before it returns.
        const listeners = [...successListeners];
        mutate(buildInput ? buildInput(fields) : (Object.fromEntries(fields) as Input), (output) => {
          for (const listener of listeners) listener();
          onSuccess?.(output);
        });
      }}
    >
      <SuccessListeners value={successListeners}>{children}</SuccessListeners>
      {error && <Notice tone="danger" title={error} />}
      <Button type="submit" variant="primary" busy={isPending} disabled={disabled} className="w-full">
        {submitLabel}
      </Button>
    </form>
  );
}
