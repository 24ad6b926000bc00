"use server";

import { refresh } from "next/cache";
import { z } from "zod";
import { issueKey, newKeySchema, revokeKey } from "#lib/core/auth/manage-keys";
import { actionClient } from "../server/action-client.ts";

export const issueKeyAction = actionClient
  .inputSchema(newKeySchema)
  .action(({ ctx, parsedInput }) => issueKey(ctx.actor, parsedInput).finally(refresh));

export const revokeKeyAction = actionClient
  .inputSchema(z.uuid())
  .action(({ ctx, parsedInput }) => revokeKey(ctx.actor, parsedInput).then(refresh));
