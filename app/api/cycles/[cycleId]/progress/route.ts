import { z } from "zod";
import { getRunProgress } from "#lib/features/runs/get-progress";
import { createSessionRoute } from "../../../../server/create-route.ts";

export const GET = createSessionRoute((actor, _request, { cycleId }) => getRunProgress(actor, z.uuid().parse(cycleId)));
