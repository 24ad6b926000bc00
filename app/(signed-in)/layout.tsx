import Link from "next/link";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { DraftSync } from "#components/session/draft-sync";
import { PasswordButton } from "#components/session/password-button";
import { SignOutButton } from "#components/session/sign-out-button";
import { Preferences } from "#components/shell/preferences";
import { QueryProvider } from "#components/shell/query-provider";
import { Wordmark } from "#components/shell/wordmark";
import { NavLinks } from "#components/ui/nav-links";
import { can } from "#lib/core/access/permissions";
import { hasPassword } from "#lib/core/auth/update-password";
import { changePasswordAction, setPreferenceAction, signOutAction } from "../actions/account.ts";
import { requireActor } from "../server/session.ts";

export default async function SignedInLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const actor = await requireActor();
  const t = await getTranslations();
  const links = [{ href: "/", label: t(can(actor, "browse") ? "cycles.title" : "queue.title") }];
  if (can(actor, "managePeople")) links.push({ href: "/people", label: t("people.title") });
  if (can(actor, "operate")) links.push({ href: "/admin/status", label: t("admin.title") });
  return (
    <QueryProvider key={actor.id} userId={actor.id}>
      <header className="flex h-13 items-center border-b bg-paper px-4 max-sm:[&>button]:px-1.5 sm:gap-1 sm:px-6 print:hidden">
        <Link href="/" className="mr-1 text-lg sm:mr-4">
          <Wordmark />
        </Link>
        <span className="max-sm:[&_a]:px-1.5 max-sm:[&_a:first-child]:hidden">
          <NavLinks label={t("shell.menu")} links={links} />
        </span>
        <span className="mr-auto" />
        <Preferences savePreferences={setPreferenceAction} />
        {(await hasPassword(actor.id)) && <PasswordButton changePassword={changePasswordAction} />}
        <span className="mx-2 truncate text-sm text-soft max-sm:hidden">{actor.name}</span>
        <SignOutButton signOut={signOutAction} />
      </header>
      <DraftSync readerId={actor.id} />
      {children}
    </QueryProvider>
  );
}
