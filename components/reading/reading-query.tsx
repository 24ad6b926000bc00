import {
  type Query,
  type QueryClient,
  type QueryFunctionContext,
  type UseQueryResult,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { useEffect } from "react";
import { fetchJson, isNotFoundError } from "#components/hooks/http-client";
import type { Reading } from "#lib/features/review/get-reading";

/** The prefix of every reading's query key. Invalidating it refetches the reading on screen. */
export const READING_QUERY_KEY = ["reading"] as const;

const QUEUED_POLL_INTERVAL_MS = 2000;

interface ReadingParams {
  readerId: string;
  applicantId: string;
  /** The applicant list's filter, as a URL query string. It determines the reading's neighbours. */
  query: string;
}

/**
 * Fetches a reading that is not on screen as a prefetch, which the server does not count as a view. Cached data is
 * always stale, so opening the applicant sends a second request, which does count.
 */
async function fetchReading(url: string, { client, queryKey }: QueryFunctionContext): Promise<Reading> {
  const isOpen = (): boolean => client.getQueryCache().find({ queryKey })?.isActive() ?? false;
  if (!isOpen()) {
    const reading = await fetchJson<Reading>(url, { headers: { Purpose: "prefetch" } });
    // An observer that mounts during the prefetch shares its promise, and sends no request of its own.
    if (!isOpen()) return reading;
  }
  return fetchJson(url);
}

const buildQueryOptions = ({
  readerId,
  applicantId,
  query,
}: ReadingParams): { queryKey: string[]; queryFn(context: QueryFunctionContext): Promise<Reading>; retry: false } => ({
  queryKey: [...READING_QUERY_KEY, readerId, applicantId, query],
  queryFn: (context) => fetchReading(`/api/applicants/${applicantId}${query}`, context),
  retry: false,
});

/** Fetches a reading, polls while its analysis is queued, and prefetches the next and the next unrated applicant. */
export function useReadingQuery(params: ReadingParams, initialData?: Reading): UseQueryResult<Reading> {
  const client = useQueryClient();
  const result = useQuery({
    ...buildQueryOptions(params),
    initialData,
    refetchInterval: ({ state }) => state.data?.analysis === "queued" && QUEUED_POLL_INTERVAL_MS,
  });
  const { readerId, query } = params;
  const { next, unrated } = result.data?.neighbours ?? {};
  useEffect(() => {
    for (const applicantId of new Set([next, unrated]))
      if (applicantId) client.prefetchQuery(buildQueryOptions({ readerId, applicantId, query }));
  }, [client, readerId, next, unrated, query]);
  return result;
}

export const getCachedReading = (client: QueryClient, params: ReadingParams): Reading | undefined =>
  client.getQueryData(buildQueryOptions(params).queryKey);

/** Removes the inactive queries (readings and unsaved edits) whose key contains `id`, an applicant or cycle id. */
export function removeQueriesById(client: QueryClient, id: string): void {
  client.removeQueries({ type: "inactive", predicate: ({ queryHash }) => queryHash.includes(id) });
}

/** If `query` is a reading that failed with 404, removes everything cached about its applicant. */
export function purgeMissingApplicant(client: QueryClient, query: Query<unknown, unknown>, error: Error): void {
  const [prefix, , applicantId] = query.queryKey;
  if (prefix !== READING_QUERY_KEY[0] || !isNotFoundError(error)) return;
  query.setState({ data: undefined });
  removeQueriesById(client, String(applicantId));
}
