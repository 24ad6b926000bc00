import { z } from "zod";
import { filterSchema } from "#lib/core/applicants/filter";
import { createSessionRoute, getQuery } from "../../../server/create-route.ts";
import { openReading } from "../../../server/open-reading.ts";

export const GET = createSessionRoute((actor, request, { applicantId }) =>
  openReading(actor, z.uuid().parse(applicantId), filterSchema.parse(getQuery(request)), {
    isPrefetch: request.headers.get("Purpose") === "prefetch",
  }),
);
