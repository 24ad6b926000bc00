import { useTranslations } from "next-intl";
import type { ReactNode } from "react";

export function Wordmark(): ReactNode {
  const t = useTranslations("shell");
  return (
    <span className="font-bold tracking-tight underline decoration-[0.14em] decoration-accent underline-offset-[0.28em] [text-decoration-skip-ink:none]">
      {t("name")}
    </span>
  );
}
