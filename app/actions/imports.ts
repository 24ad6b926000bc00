"use server";

import { redirect } from "next/navigation";
import { z } from "zod";
import { discardTableUpload, importTable, previewTable } from "#lib/features/imports/import-table";
import { importSchema, previewSchema } from "#lib/features/imports/request";
import { actionClient } from "../server/action-client.ts";

export const previewTableAction = actionClient
  .inputSchema(previewSchema)
  .action(({ ctx, parsedInput }) => previewTable(ctx.actor, parsedInput));

export const importTableAction = actionClient.inputSchema(importSchema).action(async ({ ctx, parsedInput }) => {
  const query = "cycleId" in parsedInput.into ? `?imported=${parsedInput.uploadId}` : "";
  redirect(`/cycles/${await importTable(ctx.actor, parsedInput)}${query}`);
});

export const abandonTableAction = actionClient.inputSchema(z.uuid()).action(async ({ ctx, parsedInput }) => {
  await discardTableUpload(ctx.actor, parsedInput);
  redirect("/");
});
