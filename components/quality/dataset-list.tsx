"use client";

import Link from "next/link";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { ActionButton } from "#components/forms/action-button";
import { ActionForm } from "#components/forms/action-form";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import { useTimeFormatter } from "#components/hooks/use-time-formatter";
import { Button } from "#components/ui/button";
import { Dialog } from "#components/ui/dialog";
import { Field } from "#components/ui/field";
import type { DatasetDetail, NewDataset } from "#lib/features/quality/datasets";
import { ExperimentTable } from "./experiment-table.tsx";

interface Props {
  cycleId: string;
  datasets: DatasetDetail[];
  maxSize: number;
  createDataset: ServerAction<NewDataset>;
  deleteDataset: ServerAction<string>;
}

const quoteShellArgument = (argument: string): string => `'${argument.replaceAll("'", "'\\''")}'`;

export function DatasetList({ cycleId, datasets, maxSize, createDataset, deleteDataset }: Props): ReactNode {
  const t = useTranslations("datasets");
  const [dialog, setDialog] = useState<"new" | DatasetDetail>();
  const closeDialog = (): void => setDialog(undefined);
  return (
    <>
      {datasets.map((dataset) => (
        <Dataset key={dataset.id} {...dataset} onDelete={() => setDialog(dataset)} />
      ))}
      <Button onClick={() => setDialog("new")}>{t("new")}</Button>
      {dialog === "new" ? (
        <Dialog title={t("new")} hint={t("newHint")} onClose={closeDialog}>
          <ActionForm
            action={createDataset}
            buildInput={(fields) => ({ cycleId, name: String(fields.get("name")), size: fields.get("size") })}
            submitLabel={t("create")}
            onSuccess={closeDialog}
          >
            <Field label={t("name")} name="name" maxLength={80} required />
            <Field label={t("size")} name="size" type="number" min={1} max={maxSize} defaultValue={50} required />
          </ActionForm>
        </Dialog>
      ) : (
        dialog && (
          <Dialog title={dialog.name} hint={t("deleteHint")} onClose={closeDialog}>
            <ActionButton variant="primary" action={deleteDataset} input={dialog.id} onSuccess={closeDialog}>
              {t("deleteNow")}
            </ActionButton>
          </Dialog>
        )
      )}
    </>
  );
}

function Dataset({ name, items, experiments, onDelete }: DatasetDetail & { onDelete(): void }): ReactNode {
  const t = useTranslations("datasets");
  const formatTime = useTimeFormatter();
  const [isExpanded, setExpanded] = useState(false);
  return (
    <section aria-label={name} className="space-y-3 border-t pt-4 text-sm">
      <div className="flex items-center justify-between gap-3">
        <h3 className="font-semibold">{name}</h3>
        <Button variant="ghost" onClick={onDelete}>
          {t("delete")}
        </Button>
      </div>
      <details onToggle={({ currentTarget }) => setExpanded(currentTarget.open)}>
        <summary className="w-fit py-1 text-soft">
          {t("contents", { applicants: items.length, labels: items.reduce((sum, { labels }) => sum + labels, 0) })}
        </summary>
        <p className="my-1 text-soft text-xs">{t("itemsHint")}</p>
        <p className="flex max-h-40 flex-wrap gap-x-3 gap-y-1 overflow-y-auto">
          {isExpanded &&
            items.map(({ applicantId, externalId }) => (
              <Link key={applicantId} href={`/applicants/${applicantId}/calls`} prefetch={false} className="underline">
                {externalId}
              </Link>
            ))}
        </p>
      </details>
      <code className="block w-fit select-all rounded-lg bg-ground px-3 py-2">
        mitjul eval {quoteShellArgument(name)} candidate.json
      </code>
      {experiments.map(({ id, at, report }, index) => {
        const timestamp = formatTime(at, "second");
        const label = t("experiment", { when: timestamp, applicants: report.applicants, repeats: report.repeats });
        return (
          <details key={id} open={!index} className="space-y-2">
            <summary className="w-fit py-1">{label}</summary>
            <ExperimentTable report={report} label={label} />
          </details>
        );
      })}
    </section>
  );
}
