import { MAX_SCORE_BYTES, previewScores } from "#lib/features/rounds/import-scores";
import { roundRefSchema, scoreOptionsSchema } from "#lib/features/rounds/requests";
import { createUploadRoute } from "../../../../../../../server/create-route.ts";

export const POST = createUploadRoute(MAX_SCORE_BYTES, (actor, upload, params, query) =>
  previewScores(actor, roundRefSchema.parse(params), upload, scoreOptionsSchema.parse(query)),
);
