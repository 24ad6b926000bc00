import Link from "next/link";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { ActionForm } from "#components/forms/action-form";
import { getButtonStyle } from "#components/ui/button";
import { Field } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import { readLink } from "#lib/core/auth/links";
import { acceptLinkAction } from "../../actions/account.ts";
import { SignOnChoice } from "../sign-on-choice.tsx";

export default async function SetupPage({
  searchParams,
}: {
  searchParams: Promise<{ token?: string }>;
}): Promise<ReactNode> {
  const token = String((await searchParams).token);
  const link = await readLink(token);
  const t = await getTranslations();
  return (
    <>
      {link?.user && <SignOnChoice next="/" />}
      <h1 className="font-semibold text-lg">{t(link && !link.user ? "account.setup" : "account.join")}</h1>
      {link ? (
        <ActionForm action={acceptLinkAction} submitLabel={t(link.user ? "account.enter" : "account.create")}>
          <input type="hidden" name="token" value={token} />
          <Field
            label={t("account.name")}
            name="name"
            defaultValue={link.user?.name}
            autoComplete="name"
            maxLength={100}
            required
            autoFocus
          />
          <Field
            label={t("account.email")}
            name="email"
            defaultValue={link.user?.email}
            readOnly={link.user !== null}
            type="email"
            autoComplete="username"
            required
          />
          <Field
            label={t("account.password")}
            hint={t("account.passwordHint")}
            name="password"
            type="password"
            autoComplete="new-password"
            minLength={8}
            maxLength={128}
            required
          />
        </ActionForm>
      ) : (
        <>
          <Notice tone="warn" title={t("errors.linkExpired")}>
            {t("account.linkExpiredHint")}
          </Notice>
          <Link href="/sign-in" className={getButtonStyle()}>
            {t("account.signIn")}
          </Link>
        </>
      )}
    </>
  );
}
