"use server";

import { refresh, revalidatePath } from "next/cache";
import { redirect } from "next/navigation";
import { eraseApplicant, eraseCycle, erasureSchema } from "#lib/features/erasure/erase";
import { legalHoldSchema, retentionSchema, setLegalHold, setRetention } from "#lib/features/erasure/retention";
import { optOutSchema, setOptOut } from "#lib/features/opt-out/opt-out";
import { actionClient } from "../server/action-client.ts";

function redirectToReceipt(receiptId: number): never {
  // Clears the router's cache, from which Back would show the erased pages.
  revalidatePath("/", "layout");
  redirect(`/admin/receipts/${receiptId}`);
}

export const eraseApplicantAction = actionClient.inputSchema(erasureSchema).action(async ({ ctx, parsedInput }) => {
  redirectToReceipt(await eraseApplicant(ctx.actor, parsedInput));
});

export const eraseCycleAction = actionClient.inputSchema(erasureSchema).action(async ({ ctx, parsedInput }) => {
  redirectToReceipt(await eraseCycle(ctx.actor, parsedInput));
});

export const setRetentionAction = actionClient
  .inputSchema(retentionSchema)
  .action(({ ctx, parsedInput }) => setRetention(ctx.actor, parsedInput).then(refresh));

export const setLegalHoldAction = actionClient
  .inputSchema(legalHoldSchema)
  .action(({ ctx, parsedInput }) => setLegalHold(ctx.actor, parsedInput).then(refresh));

export const setOptOutAction = actionClient
  .inputSchema(optOutSchema)
  .action(({ ctx, parsedInput }) => setOptOut(ctx.actor, parsedInput).then(refresh));
