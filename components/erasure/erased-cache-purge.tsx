"use client";

import { useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { READING_QUERY_KEY, removeQueriesById } from "#components/reading/reading-query";

/** Removes all cached readings, and the queries of `erasedId` (an applicant or cycle id), from this tab's cache. */
export function ErasedCachePurge({ erasedId }: { erasedId: string }): null {
  const client = useQueryClient();
  useEffect(() => {
    client.removeQueries({ queryKey: READING_QUERY_KEY });
    removeQueriesById(client, erasedId);
  }, [client, erasedId]);
  return null;
}
