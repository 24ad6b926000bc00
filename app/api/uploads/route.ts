import { LIMITS } from "#lib/core/intake/limits";
import { saveTableUpload } from "#lib/features/imports/import-table";
import { createUploadRoute } from "../../server/create-route.ts";

export const POST = createUploadRoute(LIMITS.fileBytes, async (actor, upload) => ({
  uploadId: await saveTableUpload(actor, upload),
}));
