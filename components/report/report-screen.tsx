"use client";

import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { AssignAction } from "#components/assignment/assign-dialog";
import { AutosaveInput } from "#components/forms/autosave-input";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import { useDayFormatter } from "#components/hooks/use-day-formatter";
import { Notice } from "#components/ui/notice";
import { formatRoleLabel } from "#components/ui/role-label";
import { RoundSwitch } from "#components/ui/round-switch";
import { Table } from "#components/ui/table";
import { toQueryString } from "#lib/core/applicants/filter";
import type { CycleOverview } from "#lib/features/cycles/get-cycle";
import type { RoundReport } from "#lib/features/cycles/round-report";
import type { Reader } from "#lib/features/people/list-people";
import { ExportMenu } from "./export-menu.tsx";
import { ReaderChart } from "./reader-chart.tsx";
import { LegendItem, StackedBar } from "./stacked-bar.tsx";

interface Props {
  cycle: CycleOverview;
  report: RoundReport;
  readers: Reader[];
  assignReaders: AssignAction;
  /** Undefined without the `manageCycles` permission. */
  plan?: {
    updateRound: ServerAction<{ cycleId: string; key: string; dueOn: string | null }>;
    setOpenings: ServerAction<{ roleId: string; openings: number | null }>;
  };
}

const COLORS = {
  advance: "bg-accent",
  hold: "bg-warn",
  waitlist: "bg-warn/50",
  decline: "bg-edge",
  withdrawn: "bg-ink",
  noShow: "bg-danger",
  undecided: "bg-edge/35",
} as const;
/** These get a column only if some applicant has them. */
const OPTIONAL_CHOICES = ["waitlist", "withdrawn", "noShow"];

export function ReportScreen({ cycle, report, readers, assignReaders, plan }: Props): ReactNode {
  const t = useTranslations();
  const formatDay = useDayFormatter();
  const { key: round, kind, state } = report.round;
  const choices = (Object.keys(COLORS) as (keyof typeof COLORS)[]).filter(
    (choice) => !OPTIONAL_CHOICES.includes(choice) || Object.values(report.roles).some((counts) => counts[choice]),
  );
  const notices = [
    { message: "report.overrides", count: report.overrideCount, filter: { decision: "override" } },
    { message: "report.outdatedRatings", count: report.outdatedCounts.ratings, filter: { reading: "outdated" } },
    { message: "report.outdatedDecisions", count: report.outdatedCounts.decisions, filter: { decision: "outdated" } },
  ] as const;
  const scale = Math.max(
    1,
    ...Object.values(report.roles).map((counts) => choices.reduce((sum, choice) => sum + counts[choice], 0)),
  );
  const head = (
    <>
      <th>{t("list.role")}</th>
      <th className="w-1/3">
        <span className="sr-only">{t("report.chart")}</span>
      </th>
      {choices.map((choice) => (
        <th key={choice}>
          <LegendItem color={COLORS[choice]}>{t(`choice.${choice}`)}</LegendItem>
        </th>
      ))}
      <th>{t("report.openings")}</th>
    </>
  );
  return (
    <>
      <div className="flex flex-wrap items-center gap-3">
        <RoundSwitch rounds={cycle.rounds} current={report.round} />
        <div className="ml-auto flex items-center gap-2 text-sm text-soft">
          {t("report.due")}
          {plan && state === "open" ? (
            <AutosaveInput
              key={round}
              type="date"
              aria-label={t("report.due")}
              defaultValue={report.dueOn ?? ""}
              action={plan.updateRound}
              buildInput={(dueOn) => ({ cycleId: cycle.id, key: round, dueOn })}
              className="text-ink"
            />
          ) : (
            <span className="text-ink">{report.dueOn ? formatDay(report.dueOn) : "–"}</span>
          )}
        </div>
        <ExportMenu cycleId={cycle.id} />
      </div>
      {kind !== "assessment" && (
        <ReaderChart cycleId={cycle.id} report={report} readers={readers} assignReaders={assignReaders} />
      )}
      <h2 className="font-semibold text-base">{t("report.byRole")}</h2>
      <Table isScrollable label={t("report.byRole")} head={head}>
        {cycle.roles.map((role) => (
          <tr key={role.id} className="tabular-nums">
            <th>
              <Link
                href={`/cycles/${cycle.id}${toQueryString({ round, role: role.id })}`}
                prefetch={false}
                className="hover:underline"
              >
                {formatRoleLabel(role)}
              </Link>
            </th>
            <td>
              <StackedBar
                scale={scale}
                parts={choices.map((choice) => [report.roles[role.id]?.[choice] ?? 0, COLORS[choice]])}
              />
            </td>
            {choices.map((choice) => (
              <td key={choice}>{report.roles[role.id]?.[choice]}</td>
            ))}
            <td>
              {plan ? (
                <AutosaveInput
                  type="number"
                  min={0}
                  max={100_000}
                  aria-label={`${t("report.openings")}: ${formatRoleLabel(role)}`}
                  defaultValue={role.openings ?? ""}
                  action={plan.setOpenings}
                  buildInput={(value) => ({ roleId: role.id, openings: value === null ? null : Number(value) })}
                  className="h-8! w-20"
                />
              ) : (
                (role.openings ?? "–")
              )}
            </td>
          </tr>
        ))}
      </Table>
      {notices
        .filter(({ count }) => count)
        .map(({ message, count, filter }) => (
          <Notice key={message} tone="warn" title={t(message, { count })}>
            <Link href={`/cycles/${cycle.id}${toQueryString({ round, ...filter })}`} className="underline">
              {t("report.showThem")}
            </Link>
          </Notice>
        ))}
    </>
  );
}
