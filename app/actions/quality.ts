"use server";

import { refresh } from "next/cache";
import { z } from "zod";
import { createDataset, datasetSchema, deleteDataset } from "#lib/features/quality/datasets";
import { createLabelSample } from "#lib/features/quality/label-sample";
import { answerSchema, retractLabelAnswer, saveLabelAnswer } from "#lib/features/quality/labels";
import { actionClient } from "../server/action-client.ts";

export const createLabelSampleAction = actionClient
  .inputSchema(z.uuid())
  .action(({ ctx, parsedInput }) => createLabelSample(ctx.actor, parsedInput).finally(refresh));

export const answerLabelAction = actionClient
  .inputSchema(answerSchema)
  .action(({ ctx, parsedInput }) => saveLabelAnswer(ctx.actor, parsedInput).finally(refresh));

export const undoLabelAction = actionClient
  .inputSchema(z.uuid())
  .action(({ ctx, parsedInput }) => retractLabelAnswer(ctx.actor, parsedInput).finally(refresh));

export const createDatasetAction = actionClient
  .inputSchema(datasetSchema)
  .action(({ ctx, parsedInput }) => createDataset(ctx.actor, parsedInput).finally(refresh));

export const deleteDatasetAction = actionClient
  .inputSchema(z.uuid())
  .action(({ ctx, parsedInput }) => deleteDataset(ctx.actor, parsedInput).finally(refresh));
