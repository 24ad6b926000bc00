import Link from "next/link";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { CalibrationTable } from "#components/quality/calibration-table";
import { DatasetList } from "#components/quality/dataset-list";
import { SetupTable } from "#components/quality/setup-table";
import { getButtonStyle } from "#components/ui/button";
import { EmptyState } from "#components/ui/empty-state";
import { Card } from "#components/ui/page";
import { listDatasets, MAX_DATASET_SIZE } from "#lib/features/quality/datasets";
import { getQuality } from "#lib/features/quality/get-quality";
import { MIN_LABELS, MIN_LABELS_PER_CLASS } from "#lib/features/quality/kappa";
import { createDatasetAction, deleteDatasetAction } from "../../../../actions/quality.ts";
import { loadPage, type PageProps, parseUrlId } from "../../../../server/session.ts";

export default async function QualityPage({ params }: PageProps<"cycleId">): Promise<ReactNode> {
  const cycleId = parseUrlId((await params).cycleId);
  const [{ setups, judges }, datasets] = await loadPage((actor) =>
    Promise.all([getQuality(actor, cycleId), listDatasets(actor, cycleId)]),
  );
  const t = await getTranslations();
  return (
    <>
      <Card title={t("quality.inUse")} hint={t("quality.inUseHint")}>
        {!setups.length && <EmptyState title={t("quality.empty")} hint={t("quality.emptyHint")} />}
        {setups.map((setup) => (
          <SetupTable key={setup.model + setup.prompts} {...setup} />
        ))}
      </Card>
      <Card
        title={t("calibration.title")}
        hint={t("calibration.hint", { labels: MIN_LABELS, each: MIN_LABELS_PER_CLASS })}
      >
        {judges.length ? <CalibrationTable judges={judges} /> : <p className="text-sm">{t("calibration.none")}</p>}
        <Link href={`/cycles/${cycleId}/labels`} prefetch={false} className={getButtonStyle()}>
          {t("labels.title")}
        </Link>
      </Card>
      <Card title={t("datasets.title")} hint={t("datasets.hint")}>
        <DatasetList
          {...{ cycleId, datasets }}
          maxSize={MAX_DATASET_SIZE}
          createDataset={createDatasetAction}
          deleteDataset={deleteDatasetAction}
        />
      </Card>
      <Card title={t("quality.export")} hint={t("quality.exportHint")}>
        <a href={`/api/cycles/${cycleId}/export?table=preferences&format=jsonl`} className={getButtonStyle()}>
          {t("quality.download")}
        </a>
      </Card>
    </>
  );
}
