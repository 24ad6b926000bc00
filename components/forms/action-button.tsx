"use client";

import type { ReactNode } from "react";
import {
  type ActionMutationOptions,
  type ServerAction,
  useActionMutation,
} from "#components/hooks/use-action-mutation";
import { Button, type ButtonProps } from "#components/ui/button";

interface Props<Input, Output> extends ButtonProps, ActionMutationOptions {
  action: ServerAction<Input, Output>;
  input: Input;
  onSuccess?(output: Output): void;
}

export function ActionButton<Input, Output>({
  action,
  input,
  invalidates,
  onSuccess,
  ...props
}: Props<Input, Output>): ReactNode {
  const { mutate, isPending, error } = useActionMutation(action, { invalidates });
  return (
    <>
      <Button {...props} busy={isPending} onClick={() => mutate(input, onSuccess)} />
      {error && (
        <span role="alert" className="text-danger text-sm">
          {error}
        </span>
      )}
    </>
  );
}
