import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { z } from "zod";
import { getButtonStyle } from "./button.tsx";
import { EmptyState } from "./empty-state.tsx";

/** Replaces a list whose URL has an invalid filter, so that no bulk action can run on the unfiltered list. */
export function InvalidFilter({ issues }: { issues: z.core.$ZodIssue[] }): ReactNode {
  const t = useTranslations("invalidFilter");
  const reasons = issues.map((issue) =>
    issue.code === "too_big" && issue.origin === "string"
      ? t("maxLength", { max: Number(issue.maximum) })
      : t("invalidValue", { parameter: String(issue.path[0]) }),
  );
  return (
    <div role="alert" className="rounded-xl border bg-paper">
      <EmptyState title={t("title")} hint={reasons.join(" ")}>
        <Link href="?" className={getButtonStyle()}>
          {t("clear")}
        </Link>
      </EmptyState>
    </div>
  );
}
