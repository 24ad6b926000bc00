import { DOCUMENT_LIMITS } from "#lib/core/documents/limits";
import { readPosting } from "#lib/features/screening/read-posting";
import { createUploadRoute } from "../../server/create-route.ts";

export const POST = createUploadRoute(DOCUMENT_LIMITS.bytes, async (actor, upload) => ({
  text: await readPosting(actor, upload),
}));
