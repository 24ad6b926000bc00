import { skipToken, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";

export const SESSION_STATE_KEY = "sessionState";

/**
 * Like `useState`, but stored in the query cache under `key` until sign-out, so that navigation loses no unsaved edit.
 */
export function useSessionState<T>(key: string, initialValue: T): [T, (value: T) => void] {
  const client = useQueryClient();
  const queryKey = [SESSION_STATE_KEY, key];
  const { data } = useQuery<{ value: T }>({ queryKey, queryFn: skipToken, gcTime: Infinity });
  // The cache notifies asynchronously, which would move the caret in a controlled input.
  const [localState, setLocalState] = useState<{ key: string; value: T }>();
  function setValue(value: T): void {
    setLocalState({ key, value });
    client.setQueryData(queryKey, { value });
  }
  return [localState?.key === key ? localState.value : data ? data.value : initialValue, setValue];
}
