import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Notice } from "#components/ui/notice";
import { useWorkspace } from "../workspace-context.tsx";

export function AssessmentScore(): ReactNode {
  const t = useTranslations();
  const { score } = useWorkspace().reading.entry;
  return (
    <Notice title={score === null ? t("entry.noScore") : t("entry.score", { score })}>
      {t("errors.roundHasNoScorecards")}
    </Notice>
  );
}
