"use server";

import { refresh } from "next/cache";
import { z } from "zod";
import {
  addWebhook,
  newWebhookSchema,
  removeWebhook,
  resendFailedDeliveries,
  resendSchema,
} from "#lib/features/webhooks/manage-webhooks";
import { actionClient } from "../server/action-client.ts";

export const addWebhookAction = actionClient
  .inputSchema(newWebhookSchema)
  .action(({ ctx, parsedInput }) => addWebhook(ctx.actor, parsedInput).finally(refresh));

export const removeWebhookAction = actionClient
  .inputSchema(z.uuid())
  .action(({ ctx, parsedInput }) => removeWebhook(ctx.actor, parsedInput).then(refresh));

export const resendDeliveriesAction = actionClient
  .inputSchema(resendSchema)
  .action(({ ctx, parsedInput }) => resendFailedDeliveries(ctx.actor, parsedInput).then(refresh));
