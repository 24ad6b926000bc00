import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Notice } from "#components/ui/notice";
import type { ImportResult } from "#lib/features/imports/get-import-result";
import { IMPORT_OUTCOMES } from "#lib/features/imports/request";

export function ImportResultNotice({ result: { cycleName, counts } }: { result: ImportResult }): ReactNode {
  const t = useTranslations("reimport");
  const parts = [...IMPORT_OUTCOMES, "renumbered" as const]
    .filter((outcome) => outcome === "added" || counts[outcome] > 0)
    .map((outcome) => t(`outcomes.${outcome}`, { count: counts[outcome] }));
  return (
    <div role="status">
      <Notice title={t("result", { cycle: cycleName })}>{parts.join(" · ")}</Notice>
    </div>
  );
}
