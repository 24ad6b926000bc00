import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useTimeFormatter } from "#components/hooks/use-time-formatter";
import { Badge, type Tone } from "#components/ui/badge";
import { getButtonStyle } from "#components/ui/button";
import { EmptyState } from "#components/ui/empty-state";
import { Table } from "#components/ui/table";
import { toQueryString } from "#lib/core/applicants/filter";
import type { AuditAction } from "#lib/core/audit/event-types";
import type { DescribedEntry } from "#lib/features/audit-log/describe-entries";
import type { AuditFilter } from "#lib/features/audit-log/read-audit";

const TONES: Partial<Record<AuditAction, Tone>> = { decided: "accent", exported: "warn", erased: "danger" };

export function AuditTable({
  entries,
  older,
  filter,
}: {
  entries: DescribedEntry[];
  older?: number;
  filter: AuditFilter;
}): ReactNode {
  const t = useTranslations("audit");
  const formatTime = useTimeFormatter();
  if (!entries.length) return <EmptyState title={t("empty")} hint={t("emptyHint")} />;
  const renderName = (id: string | null, name: string | null): ReactNode =>
    name ?? (id && <span className="text-soft">{t("gone")}</span>);
  const head = (["when", "actor", "action", "cycle", "applicant", "detail"] as const).map((column) => (
    <th key={column}>{t(column)}</th>
  ));
  return (
    <>
      <Table label={t("title")} head={head}>
        {entries.map((entry) => (
          <tr key={entry.id} className="*:whitespace-nowrap">
            <td className="text-soft tabular-nums">{formatTime(entry.at, "second")}</td>
            <td>
              {entry.actor} {entry.via !== "page" && <Badge>{t(`via.${entry.via}`)}</Badge>}
              {entry.key && <p className="max-w-40 truncate text-soft text-xs">{entry.key}</p>}
            </td>
            <td>
              <Badge tone={TONES[entry.action]}>{t(`actions.${entry.action}`)}</Badge>
              {entry.action !== "signedIn" && ` · ${t(`subjects.${entry.subject}`)}`}
            </td>
            <td className="max-w-48 truncate">{renderName(entry.cycleId, entry.cycle)}</td>
            <td className="tabular-nums">{renderName(entry.applicantId, entry.applicant)}</td>
            <td className="min-w-64 whitespace-normal!">
              {entry.target && (
                <p className="line-clamp-3" title={entry.target}>
                  {entry.target}
                </p>
              )}
              {entry.action === "erased" && ["applicant", "cycle"].includes(entry.subject) ? (
                <Link href={`/admin/receipts/${entry.id}`} prefetch={false} className="text-accent text-sm underline">
                  {t("receipt")}
                </Link>
              ) : (
                <p className="text-soft">{entry.description}</p>
              )}
            </td>
          </tr>
        ))}
      </Table>
      {older && (
        <Link href={toQueryString({ ...filter, before: older })} prefetch={false} className={getButtonStyle()}>
          {t("older")}
        </Link>
      )}
    </>
  );
}
