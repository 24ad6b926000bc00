import { readFile } from "node:fs/promises";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { DOCUMENT_LIMITS } from "#lib/core/documents/limits";
import { readDocument } from "#lib/core/documents/read-document";
import { withUpload } from "#lib/core/intake/upload";

/** Extracts the text of an uploaded job posting, so that the user can review it before criteria are drafted. */
export async function readPosting(actor: Actor | undefined, upload: AsyncIterable<Uint8Array>): Promise<string> {
  authorize(actor, "decide");
  const { text } = await readDocument(await withUpload(upload, DOCUMENT_LIMITS.bytes, (path) => readFile(path)));
  return text;
}
