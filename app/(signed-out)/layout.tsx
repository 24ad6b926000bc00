import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Preferences } from "#components/shell/preferences";
import { QueryProvider } from "#components/shell/query-provider";
import { Wordmark } from "#components/shell/wordmark";
import { setPreferenceAction } from "../actions/account.ts";

export default function SignedOutLayout({ children }: { children: ReactNode }): ReactNode {
  const t = useTranslations("shell");
  return (
    <QueryProvider>
      <header className="flex h-13 items-center justify-end px-4">
        <Preferences savePreferences={setPreferenceAction} />
      </header>
      <main className="mx-auto max-w-md px-5 pt-[10vh] pb-16">
        <p className="text-3xl">
          <Wordmark />
        </p>
        <p className="mt-4 mb-8 text-soft">{t("tagline")}</p>
        <div className="space-y-5 rounded-xl border bg-paper p-7">{children}</div>
      </main>
    </QueryProvider>
  );
}
