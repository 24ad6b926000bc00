import { z } from "zod";
import { UserRole } from "#lib/platform/db/generated/enums";
import { createUserTextSchema } from "#lib/platform/db/text";

export const nameSchema = createUserTextSchema(100).trim().min(1);
export const emailSchema = z.string().trim().toLowerCase().max(200).pipe(z.email());
export const passwordSchema = z.string().min(8).max(128);

/** `companies` are company names, and apply only to recruiters. The default company's name is empty. */
export const accessSchema = z.object({
  role: z.enum(UserRole),
  companies: z.array(createUserTextSchema(200).trim()).max(200),
});
export type Access = z.infer<typeof accessSchema>;

/** An omitted `role` or `companies` keeps an existing user's value. A new user defaults to evaluator. */
export const inviteeSchema = accessSchema.partial().extend({ name: nameSchema, email: emailSchema });
export type Invitee = z.infer<typeof inviteeSchema>;
