// Preloaded into build processes. An orphaned build would hold Next.js's lock and block the next one.
const parentPid = process.ppid;
setInterval(() => process.ppid !== parentPid && process.exit(1), 100).unref();
