import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { EmptyState } from "#components/ui/empty-state";

export function EmptyCycle(): ReactNode {
  const t = useTranslations("emptyCycle");
  return <EmptyState title={t("title")} hint={t("hint")} />;
}
