"use server";

import { refresh } from "next/cache";
import { z } from "zod";
import { invitationSchema, invitePeople } from "#lib/features/people/invite-people";
import { personChangeSchema, resetPassword, updatePerson } from "#lib/features/people/manage-people";
import { actionClient } from "../server/action-client.ts";

export const invitePeopleAction = actionClient
  .inputSchema(invitationSchema)
  .action(({ ctx, parsedInput }) => invitePeople(ctx.actor, parsedInput.invitees, parsedInput.choice).finally(refresh));

export const changePersonAction = actionClient
  .inputSchema(personChangeSchema)
  .action(({ ctx, parsedInput }) => updatePerson(ctx.actor, parsedInput).finally(refresh));

export const resetPasswordAction = actionClient
  .inputSchema(z.string())
  .action(({ ctx, parsedInput }) => resetPassword(ctx.actor, parsedInput).finally(refresh));
