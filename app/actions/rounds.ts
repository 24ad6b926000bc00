"use server";

import { refresh } from "next/cache";
import { changeRounds } from "#lib/features/rounds/change-rounds";
import { closeRound, previewClosing, reopenRound } from "#lib/features/rounds/close-round";
import {
  changeRequestSchema,
  closeRequestSchema,
  formRequestSchema,
  reopenRequestSchema,
  roundRefSchema,
  settingsRequestSchema,
} from "#lib/features/rounds/requests";
import { saveRoundForm, updateRound } from "#lib/features/rounds/update-round";
import { actionClient } from "../server/action-client.ts";

export const changeRoundsAction = actionClient
  .inputSchema(changeRequestSchema)
  .action(({ ctx, parsedInput }) => changeRounds(ctx.actor, parsedInput).finally(refresh));

export const updateRoundAction = actionClient
  .inputSchema(settingsRequestSchema)
  .action(({ ctx, parsedInput }) => updateRound(ctx.actor, parsedInput).finally(refresh));

export const saveRoundFormAction = actionClient
  .inputSchema(formRequestSchema)
  .action(({ ctx, parsedInput }) => saveRoundForm(ctx.actor, parsedInput).finally(refresh));

export const previewClosingAction = actionClient
  .inputSchema(roundRefSchema)
  .action(({ ctx, parsedInput }) => previewClosing(ctx.actor, parsedInput));

export const closeRoundAction = actionClient
  .inputSchema(closeRequestSchema)
  .action(({ ctx, parsedInput }) => closeRound(ctx.actor, parsedInput).finally(refresh));

export const reopenRoundAction = actionClient
  .inputSchema(reopenRequestSchema)
  .action(({ ctx, parsedInput }) => reopenRound(ctx.actor, parsedInput).finally(refresh));
