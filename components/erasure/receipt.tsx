import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useTimeFormatter } from "#components/hooks/use-time-formatter";
import { Card } from "#components/ui/page";
import { PrintButton } from "#components/ui/print-button";
import type { AuditEntry } from "#lib/features/audit-log/read-audit";

const COUNT_KEYS = [
  "applicants",
  "revisions",
  "results",
  "calls",
  "scorecards",
  "annotations",
  "decisions",
  "labels",
  "experimentCalls",
] as const;

export function Receipt({ entry }: { entry: AuditEntry }): ReactNode {
  const t = useTranslations("receipt");
  const format = useFormatter();
  const formatTime = useTimeFormatter();
  const lines = [
    [t("at"), formatTime(entry.at, "second")],
    [t("by"), entry.via === "system" ? t("byRetention", { name: entry.actor ?? "" }) : entry.actor],
    [t("internalId"), entry.applicantId ?? entry.cycleId],
    ...COUNT_KEYS.filter((kind) => kind in entry.detail).map((kind) => [
      t(`counts.${kind}`),
      format.number(Number(entry.detail[kind])),
    ]),
  ];
  return (
    <div className="max-w-2xl">
      <Card title={t("title", { number: entry.id })} hint={t("hint")}>
        <dl className="divide-y text-sm">
          {lines.map(([name, value]) => (
            <div key={name} className="flex justify-between gap-6 py-2">
              <dt className="text-soft">{name}</dt>
              <dd className="text-right tabular-nums">{value}</dd>
            </div>
          ))}
        </dl>
        <p className="text-sm text-soft">{t("backups")}</p>
        <PrintButton />
      </Card>
    </div>
  );
}
