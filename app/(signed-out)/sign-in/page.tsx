import { redirect } from "next/navigation";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { ActionForm } from "#components/forms/action-form";
import { UnsentDraftsNotice } from "#components/session/unsent-drafts-notice";
import { Field } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import { hasUsers } from "#lib/core/auth/links";
import { getSignOnErrorCode } from "#lib/core/auth/sign-on";
import { hasProvider } from "#lib/core/auth/sign-on-only";
import { signInAction } from "../../actions/account.ts";
import { getCurrentActor, type PageProps } from "../../server/session.ts";
import { SignOnChoice } from "../sign-on-choice.tsx";

export default async function SignInPage({ searchParams }: PageProps): Promise<ReactNode> {
  if (await getCurrentActor()) redirect("/");
  const t = await getTranslations("account");
  const { next = "/", error } = await searchParams;
  const errorMessage = error && (await getTranslations("errors"))(getSignOnErrorCode(String(error)));
  return (
    <>
      <h1 className="font-semibold text-lg">{t("signIn")}</h1>
      <UnsentDraftsNotice />
      {errorMessage && <Notice tone="danger" title={errorMessage} />}
      {(await hasUsers()) ? (
        <>
          <SignOnChoice next={String(next)} />
          <ActionForm action={signInAction} submitLabel={t("signIn")}>
            <input type="hidden" name="next" value={next} />
            <Field label={t("email")} name="email" type="email" autoComplete="username" required autoFocus />
            <Field label={t("password")} name="password" type="password" autoComplete="current-password" required />
            <p className="text-soft text-xs">
              {hasProvider() ? (await getTranslations("password"))("signOnHint") : t("forgot")}
            </p>
          </ActionForm>
        </>
      ) : (
        <Notice title={t("noUsers")}>{t("noUsersHint")}</Notice>
      )}
    </>
  );
}
