"use server";

import { refresh } from "next/cache";
import { z } from "zod";
import { attachCvs, confirmCvs, discardCvBatch, renewCvBatch } from "#lib/features/imports/cv/attach-cvs";
import { confirmRequestSchema, cvRequestSchema } from "#lib/features/imports/cv/request";
import { actionClient } from "../server/action-client.ts";

export const attachCvsAction = actionClient.inputSchema(cvRequestSchema).action(async ({ ctx, parsedInput }) => {
  const report = await attachCvs(ctx.actor, parsedInput);
  refresh();
  return report;
});

export const confirmCvsAction = actionClient.inputSchema(confirmRequestSchema).action(async ({ ctx, parsedInput }) => {
  const report = await confirmCvs(ctx.actor, parsedInput);
  refresh();
  return report;
});

export const renewCvBatchAction = actionClient
  .inputSchema(z.uuid())
  .action(({ ctx, parsedInput }) => renewCvBatch(ctx.actor, parsedInput));

export const discardCvBatchAction = actionClient
  .inputSchema(z.uuid())
  .action(({ ctx, parsedInput }) => discardCvBatch(ctx.actor, parsedInput));
