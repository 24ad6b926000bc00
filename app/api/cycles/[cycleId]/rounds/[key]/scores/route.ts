import { importScores, MAX_SCORE_BYTES } from "#lib/features/rounds/import-scores";
import { roundRefSchema, scoreOptionsSchema } from "#lib/features/rounds/requests";
import { createUploadRoute } from "../../../../../../server/create-route.ts";

export const POST = createUploadRoute(MAX_SCORE_BYTES, (actor, upload, params, query) =>
  importScores(actor, roundRefSchema.parse(params), upload, scoreOptionsSchema.parse(query)),
);
