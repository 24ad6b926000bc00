import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Page } from "#components/ui/page";

export default function Loading(): ReactNode {
  const t = useTranslations("shell");
  return (
    <Page>
      <output aria-label={t("loading")} className="block space-y-5 motion-safe:animate-pulse">
        <span className="block h-8 w-64 rounded-lg bg-wash" />
        <span className="block h-28 rounded-xl bg-wash" />
        <span className="block h-72 rounded-xl bg-wash" />
      </output>
    </Page>
  );
}
