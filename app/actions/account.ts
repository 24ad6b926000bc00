"use server";

import { cookies, headers } from "next/headers";
import { redirect } from "next/navigation";
import { z } from "zod";
import { languageSchema } from "#engines/essay/language";
import { signIn, signOut } from "#lib/core/auth/auth";
import { acceptLink, acceptLinkSchema } from "#lib/core/auth/links";
import { startSignOn } from "#lib/core/auth/sign-on";
import { passwordChangeSchema, updatePassword } from "#lib/core/auth/update-password";
import { actionClient } from "../server/action-client.ts";

const localPathSchema = z
  .string()
  .regex(/^\/[a-z][\w/?=&%+.*-]*$/)
  .catch("/");

export const signInAction = actionClient
  .inputSchema(z.object({ email: z.string().trim(), password: z.string().max(128), next: localPathSchema }))
  .action(async ({ parsedInput }) => {
    await signIn(parsedInput, await headers());
    redirect(parsedInput.next);
  });

// Called from script, not by posting a form: the CSP's `form-action` would block a redirect to the provider.
export const signOnAction = actionClient.inputSchema(localPathSchema).action(async ({ parsedInput }) => {
  redirect(await startSignOn(parsedInput, await headers()));
});

export const signOutAction = actionClient.action(async () => {
  await signOut(await headers());
  redirect("/sign-in");
});

export const changePasswordAction = actionClient
  .inputSchema(passwordChangeSchema)
  .action(async ({ parsedInput }) => updatePassword(parsedInput, await headers()));

export const acceptLinkAction = actionClient.inputSchema(acceptLinkSchema).action(async ({ parsedInput }) => {
  await signIn({ email: await acceptLink(parsedInput), password: parsedInput.password }, await headers());
  redirect("/");
});

export const setPreferenceAction = actionClient
  .inputSchema(z.object({ locale: languageSchema, theme: z.enum(["light", "dark"]) }).partial())
  .action(async ({ parsedInput }) => {
    const cookieStore = await cookies();
    for (const [name, value] of Object.entries(parsedInput))
      cookieStore.set(name, value, { maxAge: 365 * 86_400, sameSite: "lax" });
  });
