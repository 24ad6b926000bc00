import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { getButtonStyle } from "#components/ui/button";
import { EmptyState } from "#components/ui/empty-state";

export default function NotFound(): ReactNode {
  const t = useTranslations("shell");
  return (
    <main className="py-24">
      <EmptyState title={t("notFound")} hint={t("notFoundHint")}>
        <Link href="/" className={getButtonStyle("primary")}>
          {t("home")}
        </Link>
      </EmptyState>
    </main>
  );
}
