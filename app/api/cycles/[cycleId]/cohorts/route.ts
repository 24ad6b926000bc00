import { cohortsSchema, importCohorts, MAX_COHORT_BYTES } from "#lib/features/impact/store-cohorts";
import { createUploadRoute } from "../../../../server/create-route.ts";

export const POST = createUploadRoute(MAX_COHORT_BYTES, (actor, upload, params) =>
  importCohorts(actor, cohortsSchema.parse(params).cycleId, upload),
);
