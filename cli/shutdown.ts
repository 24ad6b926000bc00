/** Exits when the parent `npm` or `serve` dies: an orphan would keep its port and jobs. The journal makes this safe. */
export function watchParentProcess(): void {
  const parentPid = process.ppid;
  if (!process.env.npm_lifecycle_event && !process.connected) return;
  setInterval(() => process.ppid !== parentPid && process.exit(1), 100).unref();
}

export function waitForStopSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => resolve());
  });
}

export function createStopSignal(): AbortSignal {
  const controller = new AbortController();
  waitForStopSignal().then(() => controller.abort());
  return controller.signal;
}
