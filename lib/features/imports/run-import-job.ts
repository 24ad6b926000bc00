import { spawn } from "node:child_process";
import { totalmem } from "node:os";
import PQueue from "p-queue";
import type { Actor } from "#lib/core/access/permissions";
import type { Problem } from "#lib/core/intake/problem";
import { UserError } from "#lib/platform/errors/user-error";
import type { StoredImportResponse } from "./applicant-list.ts";
import type { CvReport } from "./cv/request.ts";
import type { CvJob } from "./cv/store-cvs.ts";
import type { ImportPreview, ImportRequest, PreviewRequest } from "./request.ts";
import type { ListJob } from "./store-list.ts";

type TableJob = { path: string; options: PreviewRequest["options"] } & (
  | { preview: { cycleId?: string } }
  | { actor: Actor; into: ImportRequest["into"]; sample: boolean; uploadId?: string }
);

/** The message that the web process sends to the import process. */
export type ImportJob = TableJob | ListJob | CvJob;
export type ImportJobResult = ImportPreview | StoredImportResponse | CvReport | string;
export type ImportJobReply = { result: ImportJobResult } | { problem: Problem };

// Each child may load a whole cycle into memory, and each queued job retains its request body.
const jobQueue = new PQueue({ concurrency: 2 });
const MAX_QUEUED_JOBS = 16;

/** Runs `job` in a child process. Throws `importsBusy` if `MAX_QUEUED_JOBS` are waiting, and `importDied` on a crash. */
export async function runImportJob<T extends ImportJobResult>(job: ImportJob): Promise<T> {
  if (jobQueue.size >= MAX_QUEUED_JOBS) throw new UserError("importsBusy", { seconds: 10 });
  return jobQueue.add(() => spawnImportProcess<T>(job));
}

function spawnImportProcess<T extends ImportJobResult>(job: ImportJob): Promise<T> {
  const heapFlag = `--max-old-space-size=${Math.min(8192, Math.round(totalmem() / 2 ** 21))}`;
  // Preprocessing allocates many short-lived objects, and a larger semi-space reduces scavenges.
  const semiSpaceFlag = "--min-semi-space-size=64";
  return new Promise((resolve, reject) => {
    spawn(process.execPath, [heapFlag, semiSpaceFlag, "lib/features/imports/import-process.ts"], {
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    })
      .on("message", (reply: ImportJobReply) =>
        "result" in reply
          ? resolve(reply.result as T)
          : reject(new UserError(reply.problem.code, reply.problem.values)),
      )
      .on("error", reject)
      .on("close", () => reject(new UserError("importDied")))
      .send(job);
  });
}
