import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { UploadDialog } from "#components/forms/upload-dialog";
import { Notice } from "#components/ui/notice";
import type { CohortImport } from "#lib/features/impact/store-cohorts";

export function CohortDialog({ cycleId, onClose }: { cycleId: string; onClose(): void }): ReactNode {
  const t = useTranslations();
  return (
    <UploadDialog<CohortImport>
      url={`/api/cycles/${cycleId}/cohorts`}
      title={t("impact.import")}
      hint={t("impact.importHint")}
      onClose={onClose}
    >
      {(data) => (
        <Notice tone="accent" title={t("impact.imported", { count: data.matched, names: data.attributes.join(", ") })}>
          {data.unknown > 0 && t("impact.unknown", { count: data.unknown })}
        </Notice>
      )}
    </UploadDialog>
  );
}
