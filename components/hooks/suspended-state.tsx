import { type DehydratedState, dehydrate, hydrate, type QueryClient } from "@tanstack/react-query";
import { SESSION_STATE_KEY } from "./use-session-state.tsx";

const STORAGE_KEY = "suspendedState";

/** An expired session's `useSessionState` values. They exist only in this tab's memory until the next sign-in. */
let suspended: { userId: string; state: DehydratedState } | undefined;

export function suspendSessionState(client: QueryClient, userId: string): void {
  const state = dehydrate(client, {
    shouldDehydrateQuery: ({ queryKey, state }) => queryKey[0] === SESSION_STATE_KEY && state.data !== undefined,
    shouldDehydrateMutation: () => false,
  });
  suspended = state.queries.length ? { userId, state } : undefined;
}

export function discardSuspendedState(): void {
  suspended = undefined;
}

/** Preserves the state across the redirect to the sign-on provider, which unloads the page. */
export function copySuspendedStateToStorage(): void {
  if (suspended) sessionStorage.setItem(STORAGE_KEY, JSON.stringify(suspended));
}

export function moveSuspendedStateToMemory(): void {
  suspended ??= JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null") ?? undefined;
  sessionStorage.removeItem(STORAGE_KEY);
}

/** Restores the suspended state if it belongs to `userId`, and discards it otherwise. */
export function resumeSessionState(client: QueryClient, userId: string): void {
  moveSuspendedStateToMemory();
  if (suspended?.userId === userId)
    hydrate(client, suspended.state, { defaultOptions: { queries: { gcTime: Infinity } } });
  discardSuspendedState();
}
