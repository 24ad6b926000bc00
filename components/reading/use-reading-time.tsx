import { useEffect } from "react";

const TICK_MS = 1000;
/** Counting pauses after this long without a key, pointer or scroll event. */
const IDLE_TIMEOUT_MS = 120_000;
/** Shorter visits are not reported. */
const MIN_SECONDS = 3;
const MAX_SECONDS = 7200;

/** Counts the seconds that `resultId` is visible to an active reader, and reports them on cleanup or `pagehide`. */
export function useReadingTime(resultId: string | null | undefined): void {
  useEffect(() => {
    if (!resultId) return;
    let seconds = 0;
    let lastActivityAt = Date.now();
    const timer = setInterval(() => {
      if (!document.hidden && Date.now() - lastActivityAt < IDLE_TIMEOUT_MS) seconds++;
    }, TICK_MS);
    const reportReadingTime = (): void => {
      if (seconds < MIN_SECONDS) return;
      const body = JSON.stringify({
        resultId,
        seconds: Math.min(seconds, MAX_SECONDS),
        first: !sessionStorage.getItem(`timed ${resultId}`),
      });
      sessionStorage.setItem(`timed ${resultId}`, "1");
      seconds = 0;
      fetch("/api/reading-time", { method: "PUT", body, keepalive: true }).catch(() => {});
    };
    const controller = new AbortController();
    const options = { signal: controller.signal, capture: true, passive: true };
    for (const type of ["keydown", "pointermove", "scroll"])
      addEventListener(
        type,
        () => {
          lastActivityAt = Date.now();
        },
        options,
      );
    addEventListener("pagehide", reportReadingTime, options);
    return () => {
      controller.abort();
      clearInterval(timer);
      reportReadingTime();
    };
  }, [resultId]);
}
