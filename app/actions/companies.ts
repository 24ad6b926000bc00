"use server";

import { refresh } from "next/cache";
import {
  addCompany,
  companyNameSchema,
  companyRenameSchema,
  removeFormerName,
  renameCompany,
} from "#lib/features/people/manage-companies";
import { companyMergeSchema, mergeCompanies, previewMerge } from "#lib/features/people/merge-companies";
import { createUserTextSchema } from "#lib/platform/db/text";
import { actionClient } from "../server/action-client.ts";

export const addCompanyAction = actionClient
  .inputSchema(companyNameSchema)
  .action(({ ctx, parsedInput }) => addCompany(ctx.actor, parsedInput).finally(refresh));

export const renameCompanyAction = actionClient
  .inputSchema(companyRenameSchema)
  .action(({ ctx, parsedInput }) => renameCompany(ctx.actor, parsedInput).finally(refresh));

export const removeFormerNameAction = actionClient
  .inputSchema(createUserTextSchema(200))
  .action(({ ctx, parsedInput }) => removeFormerName(ctx.actor, parsedInput).finally(refresh));

export const previewMergeAction = actionClient
  .inputSchema(companyMergeSchema)
  .action(({ ctx, parsedInput }) => previewMerge(ctx.actor, parsedInput));

export const mergeCompaniesAction = actionClient
  .inputSchema(companyMergeSchema)
  .action(({ ctx, parsedInput }) => mergeCompanies(ctx.actor, parsedInput).finally(refresh));
