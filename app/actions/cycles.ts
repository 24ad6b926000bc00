"use server";

import { refresh } from "next/cache";
import { redirect } from "next/navigation";
import { z } from "zod";
import { languageSchema } from "#engines/essay/language";
import { openingsSchema, setOpenings } from "#lib/features/cycles/plan-cycle";
import { createSampleCycle } from "#lib/features/imports/import-table";
import { cancelRun, pauseRun, resumeRun } from "#lib/features/runs/control-run";
import { startRun } from "#lib/features/runs/start-run";
import { saveTalent, talentEditSchema } from "#lib/features/talent/edit-talent";
import { actionClient } from "../server/action-client.ts";

export const loadSampleAction = actionClient.inputSchema(languageSchema).action(async ({ ctx, parsedInput }) => {
  redirect(`/cycles/${await createSampleCycle(ctx.actor, parsedInput)}`);
});

export const startRunAction = actionClient
  .inputSchema(z.object({ cycleId: z.uuid(), trial: z.boolean().optional(), failedOnly: z.boolean().optional() }))
  .action(({ ctx, parsedInput }) => startRun(ctx.actor, parsedInput.cycleId, parsedInput).finally(refresh));

const CONTROLS = { pause: pauseRun, resume: resumeRun, cancel: cancelRun };

export const controlRunAction = actionClient
  .inputSchema(z.object({ cycleId: z.uuid(), control: z.enum(["pause", "resume", "cancel"]) }))
  .action(({ ctx, parsedInput }) => CONTROLS[parsedInput.control](ctx.actor, parsedInput.cycleId).finally(refresh));

export const setOpeningsAction = actionClient
  .inputSchema(openingsSchema)
  .action(({ ctx, parsedInput }) => setOpenings(ctx.actor, parsedInput).finally(refresh));

export const saveTalentAction = actionClient
  .inputSchema(talentEditSchema)
  .action(({ ctx, parsedInput }) => saveTalent(ctx.actor, parsedInput).finally(refresh));
