import { type ChildProcess, spawn } from "node:child_process";
import { availableParallelism } from "node:os";
import PQueue from "p-queue";
import { createTooLargeError } from "#lib/core/intake/limits";
import type { Problem } from "#lib/core/intake/problem";
import { UserError } from "#lib/platform/errors/user-error";
import type { DocumentText } from "./document-text.ts";
import { DOCUMENT_LIMITS } from "./limits.ts";

export interface ReaderReply {
  result: DocumentText | { problem: Problem };
  /** False if the reader's state could affect the next document. */
  isReusable: boolean;
}

export const READERS = Math.min(availableParallelism(), 4);
const IDLE_MS = 3000;

const turns = new PQueue({ concurrency: READERS });
/** Starting a reader process takes longer than reading, so an idle one is kept for the next document. */
const idle = new Map<ChildProcess, NodeJS.Timeout>();

/**
 * The text of a PDF, DOCX, HWP, HWPX or text file, normalised, with wrapped lines rejoined; or a `UserError` that says why not.
 * It is parsed in a child process, so a file that hangs or exhausts its parser costs that file alone.
 */
export async function readDocument(bytes: Uint8Array): Promise<DocumentText> {
  if (bytes.length > DOCUMENT_LIMITS.bytes) throw createTooLargeError(DOCUMENT_LIMITS.bytes);
  const result = await turns.add(() => requestParse(acquireReader(), bytes));
  if ("problem" in result) throw new UserError(result.problem.code, result.problem.values);
  return result;
}

function acquireReader(): ChildProcess {
  for (const [reader, timer] of idle) {
    idle.delete(reader);
    clearTimeout(timer);
    if (reader.connected) return reader;
  }
  // Output is discarded, because parser warnings quote the file.
  const reader = spawn(process.execPath, ["lib/core/documents/reader-process.ts"], {
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    serialization: "advanced",
  });
  reader.unref();
  reader.channel?.unref();
  return reader;
}

function requestParse(reader: ChildProcess, bytes: Uint8Array): Promise<ReaderReply["result"]> {
  return new Promise((resolve, reject) => {
    const deadline = setTimeout(() => reader.kill("SIGKILL"), DOCUMENT_LIMITS.seconds * 1000);
    const finishRequest = (result: ReaderReply["result"]): void => {
      clearTimeout(deadline);
      reader.removeAllListeners("exit").removeAllListeners("error");
      resolve(result);
    };
    reader
      .once("message", ({ result, isReusable }: ReaderReply) => {
        finishRequest(result);
        if (isReusable) idle.set(reader, setTimeout(() => idle.delete(reader) && reader.kill(), IDLE_MS).unref());
        else reader.kill();
      })
      .on("exit", (_code, signal) =>
        finishRequest({ problem: { code: signal ? "documentTooComplex" : "documentDamaged" } }),
      )
      .on("error", (error) => {
        clearTimeout(deadline);
        reject(error);
      })
      .send(bytes);
  });
}
