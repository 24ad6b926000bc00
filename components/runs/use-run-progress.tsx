import { useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useEffect } from "react";
import { fetchJson } from "#components/hooks/http-client";
import type { Progress, RunProgress } from "#lib/features/runs/get-progress";

const REFRESH_GROWTH_FACTOR = 1.02;

/** Polls an active run's progress, and refreshes the page when the run ends or `done` has grown by 2%. */
export function useRunProgress(
  cycleId: string,
  initialProgress: Progress,
  pollIntervalMs: number,
): { progress: Progress; isOffline: boolean } {
  const router = useRouter();
  const { data, isError, isFetchedAfterMount } = useQuery({
    queryKey: ["progress", cycleId, initialProgress.run?.id, initialProgress.run?.status],
    queryFn: () => fetchJson<RunProgress>(`/api/cycles/${cycleId}/progress`),
    enabled: initialProgress.run !== undefined,
    refetchInterval: pollIntervalMs,
    retry: 1,
  });
  const progress = isFetchedAfterMount && data?.run ? { ...initialProgress, ...data } : initialProgress;
  const done = isFetchedAfterMount && data ? data.run?.done : initialProgress.run?.done;
  // The threshold limits how often a long run reloads the applicant list.
  const isPageStale =
    initialProgress.run !== undefined &&
    (done === undefined || done > initialProgress.run.done * REFRESH_GROWTH_FACTOR);
  useEffect(() => {
    if (isPageStale) router.refresh();
  }, [isPageStale, done, router]);
  return { progress, isOffline: isError };
}
