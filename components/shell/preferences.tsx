"use client";

import { SunMoon } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { type ServerAction, useActionMutation } from "#components/hooks/use-action-mutation";
import { Button } from "#components/ui/button";
import type { Language } from "#engines/essay/language";

export function Preferences({
  savePreferences,
}: {
  savePreferences: ServerAction<{ locale?: Language; theme?: "light" | "dark" }>;
}): ReactNode {
  const t = useTranslations("shell");
  const otherLocale = useLocale() === "ko" ? "en" : "ko";
  const { mutate } = useActionMutation(savePreferences);

  function toggleTheme(): void {
    const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    mutate({ theme: (document.documentElement.dataset.theme ?? systemTheme) === "dark" ? "light" : "dark" });
  }

  return (
    <>
      <Button variant="ghost" lang={otherLocale} onClick={() => mutate({ locale: otherLocale })}>
        {otherLocale === "ko" ? "한국어" : "English"}
      </Button>
      <Button variant="ghost" aria-label={t("theme")} title={t("theme")} onClick={toggleTheme}>
        <SunMoon />
      </Button>
    </>
  );
}
