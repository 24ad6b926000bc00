// A pending batch is stored as an upload, which is private, expires when unused and can be consumed once.
import { readFile } from "node:fs/promises";
import { Readable } from "node:stream";
import { z } from "zod";
import { LIMITS } from "#lib/core/intake/limits";
import type { Problem } from "#lib/core/intake/problem";
import { saveUpload } from "#lib/core/intake/upload";
import { UserError } from "#lib/platform/errors/user-error";
import { cvSchema } from "./cv.ts";
import { destinationSchema } from "./request.ts";

const batchSchema = z.object({
  into: destinationSchema,
  cvs: z.array(cvSchema),
  /** The files that could not be read. */
  refused: z.array(z.object({ file: z.string(), problem: z.custom<Problem>() })),
});
export type CvBatch = z.infer<typeof batchSchema>;

/** Returns the batch's id. */
export const saveBatch = (batch: CvBatch): Promise<string> =>
  saveUpload(Readable.from([Buffer.from(JSON.stringify(batch))]), LIMITS.fileBytes);

/** Throws `uploadGone` if the upload at `path` is not a batch. */
export function loadBatch(path: string): Promise<CvBatch> {
  return readFile(path, "utf8")
    .then((json) => batchSchema.parse(JSON.parse(json)))
    .catch(() => Promise.reject(new UserError("uploadGone")));
}
