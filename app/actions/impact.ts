"use server";

import { refresh } from "next/cache";
import { cohortsSchema, deleteCohorts } from "#lib/features/impact/store-cohorts";
import { actionClient } from "../server/action-client.ts";

export const deleteCohortsAction = actionClient
  .inputSchema(cohortsSchema)
  .action(({ ctx, parsedInput }) => deleteCohorts(ctx.actor, parsedInput.cycleId).then(refresh));
