"use client";

import { QueryCache, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { resumeSessionState, suspendSessionState } from "#components/hooks/suspended-state";
import { purgeMissingApplicant } from "#components/reading/reading-query";

/** A mutation's variables can include a password, so it is not cached for the default five minutes. */
const MUTATION_GC_TIME_MS = 1000;

function createQueryClient(): QueryClient {
  const client: QueryClient = new QueryClient({
    queryCache: new QueryCache({ onError: (error, query) => purgeMissingApplicant(client, query, error) }),
    defaultOptions: {
      queries: { networkMode: "always" },
      mutations: { networkMode: "always", gcTime: MUTATION_GC_TIME_MS },
    },
  });
  return client;
}

/** Provides a query client, and clears its cache on unmount. The unsaved edits of `userId` outlive an expired session. */
export function QueryProvider({ userId, children }: { userId?: string; children: ReactNode }): ReactNode {
  const [client] = useState(createQueryClient);
  useEffect(() => {
    if (userId) resumeSessionState(client, userId);
    return () => {
      if (userId) suspendSessionState(client, userId);
      client.clear();
    };
  }, [client, userId]);
  return <QueryClientProvider client={client}>{children}</QueryClientProvider>;
}
