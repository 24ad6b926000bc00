"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "#components/ui/button";
import { EmptyState } from "#components/ui/empty-state";

export default function PageError(): ReactNode {
  const t = useTranslations("shell");
  return (
    <main className="py-24">
      <EmptyState title={t("error")} hint={t("errorHint")}>
        <Button variant="primary" onClick={() => location.reload()}>
          {t("retry")}
        </Button>
      </EmptyState>
    </main>
  );
}
