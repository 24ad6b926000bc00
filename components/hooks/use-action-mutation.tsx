import { type QueryKey, useMutation, useQueryClient } from "@tanstack/react-query";
import { unstable_rethrow as rethrowNavigation } from "next/navigation";
import { useTranslations } from "next-intl";
import { useState, useTransition } from "react";

/** A server action. Pages pass actions to components as props, because components cannot import from `app`. */
export type ServerAction<Input, Output = unknown> = (
  input: Input,
) => Promise<{ data?: Output; serverError?: string; validationErrors?: unknown }>;

export interface ActionMutationOptions {
  /** The key prefix of the queries to invalidate when the action settles. */
  invalidates?: QueryKey;
}

interface ActionMutation<Input, Output> {
  /** `onSuccess` runs even if the component has unmounted. */
  mutate(input: Input, onSuccess?: (output: Output) => void): void;
  /** True until the action has settled and the page that it refreshed or redirected to has rendered. */
  isPending: boolean;
  /** The localized message of the last settled call, if it failed. It stays set during a retry. */
  error?: string;
}

/** A failure that the server reported. `message` is localized. */
class ActionError extends Error {}

/** Wraps `action` in a react-query mutation. Requires a `QueryProvider`. */
export function useActionMutation<Input, Output>(
  action: ServerAction<Input, Output>,
  { invalidates }: ActionMutationOptions = {},
): ActionMutation<Input, Output> {
  const t = useTranslations("errors");
  const client = useQueryClient();
  // The mutation's own `isPending` ends with the response, before Next.js renders the refreshed page.
  const [isPending, startTransition] = useTransition();
  const [error, setError] = useState<string>();
  const { mutateAsync } = useMutation({
    async mutationFn(input: Input): Promise<Output> {
      const { data, serverError, validationErrors } = await action(input);
      const message = validationErrors ? t("invalidInput") : serverError;
      if (message) throw new ActionError(message);
      return data as Output;
    },
    // Also after a failure, which can mean that a colleague changed the data.
    onSettled() {
      if (invalidates) client.invalidateQueries({ queryKey: invalidates });
    },
  });

  function mutate(input: Input, onSuccess?: (output: Output) => void): void {
    startTransition(async () => {
      try {
        const output = await mutateAsync(input);
        setError(undefined);
        onSuccess?.(output);
      } catch (thrown) {
        // A redirect rejects the action's promise, and must reach Next.js's error boundary.
        rethrowNavigation(thrown);
        setError(thrown instanceof ActionError ? thrown.message : t("offline"));
      }
    });
  }
  return { mutate, isPending, error };
}
