"use server";

import { refresh } from "next/cache";
import { redirect } from "next/navigation";
import { z } from "zod";
import { startRun } from "#lib/features/runs/start-run";
import { newSignOffSchema, preDecisionSchema, recordPreDecision, submitSignOff } from "#lib/features/screening/cases";
import { screeningSettingsSchema, setScreeningSettings, stopScreening } from "#lib/features/screening/role-screening";
import { approvalSchema, approveRubric, draftFromPosting, postingSchema } from "#lib/features/screening/rubrics";
import { actionClient } from "../server/action-client.ts";

export const draftRubricAction = actionClient
  .inputSchema(postingSchema)
  .action(({ ctx, parsedInput }) => draftFromPosting(ctx.actor, parsedInput).then(refresh));

export const approveRubricAction = actionClient
  .inputSchema(approvalSchema)
  .action(({ ctx, parsedInput }) => approveRubric(ctx.actor, parsedInput).finally(refresh));

export const setScreeningSettingsAction = actionClient
  .inputSchema(screeningSettingsSchema)
  .action(({ ctx, parsedInput }) => setScreeningSettings(ctx.actor, parsedInput).then(refresh));

export const stopScreeningAction = actionClient
  .inputSchema(z.uuid())
  .action(({ ctx, parsedInput }) => stopScreening(ctx.actor, parsedInput).then(refresh));

export const screenRoleAction = actionClient
  .inputSchema(z.object({ cycleId: z.uuid(), roleId: z.uuid() }))
  .action(async ({ ctx, parsedInput: { cycleId, roleId } }) => {
    await startRun(ctx.actor, cycleId, { screenedRoleId: roleId });
    redirect(`/cycles/${cycleId}?role=${roleId}`);
  });

export const recordPreDecisionAction = actionClient
  .inputSchema(preDecisionSchema)
  .action(({ ctx, parsedInput }) => recordPreDecision(ctx.actor, parsedInput));

export const submitSignOffAction = actionClient
  .inputSchema(newSignOffSchema)
  .action(({ ctx, parsedInput }) => submitSignOff(ctx.actor, parsedInput));
