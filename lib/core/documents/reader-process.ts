// Runs as a child of whatever calls `readDocument`, one document at a time.
import { Worker } from "node:worker_threads";
import { UserError } from "#lib/platform/errors/user-error";
import { DOCUMENT_LIMITS } from "./limits.ts";
import { parseDocument } from "./parse-document.ts";
import type { ReaderReply } from "./read-document.ts";

// A heap limit excludes buffers, and a busy parser blocks timers, so a second thread enforces the limits.
const WATCH = `setInterval(() => process.memoryUsage.rss() > ${DOCUMENT_LIMITS.memoryBytes} && process.kill(process.pid, "SIGKILL"), 100)`;
new Worker(WATCH, { eval: true }).unref();

async function buildReply(bytes: Uint8Array): Promise<ReaderReply> {
  // WebAssembly memory never shrinks, so what one large file took would count against the next.
  const hasHeadroom = (): boolean => process.memoryUsage.rss() < DOCUMENT_LIMITS.memoryBytes / 2;
  try {
    return { result: await parseDocument(Buffer.from(bytes)), isReusable: hasHeadroom() };
  } catch (error) {
    // A trap or a stack overflow leaves a WebAssembly module in an undefined state.
    const isTrap = [WebAssembly.RuntimeError, RangeError, SuppressedError].some((type) => error instanceof type);
    const { code, values } = error instanceof UserError ? error : new UserError("documentDamaged");
    return { result: { problem: { code, values } }, isReusable: !isTrap && hasHeadroom() };
  }
}

process.on("disconnect", () => process.exit());
process.on("message", async (bytes: Uint8Array) => process.send?.(await buildReply(bytes)));
