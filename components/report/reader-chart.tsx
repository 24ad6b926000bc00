import Link from "next/link";
import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { type AssignAction, AssignDialog } from "#components/assignment/assign-dialog";
import { Badge } from "#components/ui/badge";
import { Button, getButtonStyle } from "#components/ui/button";
import { EmptyState } from "#components/ui/empty-state";
import { Table } from "#components/ui/table";
import { toQueryString } from "#lib/core/applicants/filter";
import type { ReaderReport, RoundReport } from "#lib/features/cycles/round-report";
import type { Reader } from "#lib/features/people/list-people";
import { LegendItem, StackedBar } from "./stacked-bar.tsx";

interface Props {
  cycleId: string;
  report: RoundReport;
  readers: Reader[];
  assignReaders: AssignAction;
}

const LENIENCY_THRESHOLD = 0.5;
const MIN_SHARED_APPLICANT_COUNT = 5;

export function ReaderChart({ cycleId, report, readers, assignReaders }: Props): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const [readerToReassign, setReaderToReassign] = useState<ReaderReport>();
  const { key: round, state } = report.round;
  const behindCount = report.readers.filter((reader) => reader.isBehind).length;
  const scale = Math.max(1, ...report.readers.map(({ assigned }) => assigned));
  const head = (
    <>
      <th>{t("export.reader")}</th>
      <th className="w-1/4">
        <span className="sr-only">{t("report.chart")}</span>
      </th>
      <th>
        <LegendItem color="bg-accent">{t("cardState.submitted")}</LegendItem>
      </th>
      <th>
        <LegendItem color="bg-edge/35">{t("report.left")}</LegendItem>
      </th>
      <th>{t("report.leniency")}</th>
      <th>
        <span className="sr-only">{t("assign.reassign")}</span>
      </th>
    </>
  );
  return (
    <>
      <h2 className="pt-2 font-semibold text-base">
        {t("report.byReader")}{" "}
        {behindCount > 0 && <Badge tone="danger">{t("report.behindCount", { count: behindCount })}</Badge>}
      </h2>
      {report.readers.length ? (
        <>
          <Table isScrollable label={t("report.byReader")} head={head}>
            {report.readers.map((reader) => {
              const { id, name, active, assigned, submitted, orphaned, conflicts, leniency, shared } = reader;
              return (
                <tr key={id} className="tabular-nums">
                  <th className="space-x-1.5">
                    <Link
                      href={`/cycles/${cycleId}${toQueryString({ round, reader: id })}`}
                      prefetch={false}
                      className="hover:underline"
                    >
                      {name}
                    </Link>
                    {reader.isBehind && <Badge tone="danger">{t("report.behind")}</Badge>}
                    {!active && <Badge>{t("people.states.deactivated")}</Badge>}
                    {orphaned > 0 && <Badge tone="danger">{t("report.orphaned", { count: orphaned })}</Badge>}
                    {conflicts > 0 && <Badge tone="warn">{t("report.conflicts", { count: conflicts })}</Badge>}
                  </th>
                  <td>
                    <StackedBar
                      scale={scale}
                      parts={[
                        [submitted, "bg-accent"],
                        [assigned - submitted, "bg-edge/35"],
                      ]}
                    />
                  </td>
                  <td>{submitted}</td>
                  <td>{assigned - submitted}</td>
                  <td className="space-x-1.5">
                    <span>
                      {leniency === null
                        ? "–"
                        : format.number(leniency, {
                            signDisplay: "exceptZero",
                            minimumFractionDigits: 1,
                            maximumFractionDigits: 1,
                          })}
                    </span>
                    {shared > 0 && <span className="text-soft text-xs">{t("report.shared", { count: shared })}</span>}
                    {leniency !== null &&
                      shared >= MIN_SHARED_APPLICANT_COUNT &&
                      Math.abs(leniency) >= LENIENCY_THRESHOLD && (
                        <Badge tone="warn">{t(leniency > 0 ? "report.lenient" : "report.strict")}</Badge>
                      )}
                  </td>
                  <td className="text-right">
                    {assigned > submitted && state === "open" && (
                      <Button
                        className="h-8"
                        aria-label={`${t("assign.reassign")}: ${name}`}
                        onClick={() => setReaderToReassign(reader)}
                      >
                        {t("assign.reassign")}
                      </Button>
                    )}
                  </td>
                </tr>
              );
            })}
          </Table>
          <p className="text-[13px] text-soft">{t("report.readerHint")}</p>
        </>
      ) : (
        <div className="rounded-xl border bg-paper">
          <EmptyState title={t("report.noReaders")} hint={t("report.noReadersHint")}>
            <Link href={`/cycles/${cycleId}${toQueryString({ round })}`} className={getButtonStyle()}>
              {t("list.applicants")}
            </Link>
          </EmptyState>
        </div>
      )}
      {readerToReassign && (
        <AssignDialog
          round={report.round}
          selection={{ cycleId, filter: { round, reader: readerToReassign.id } }}
          count={readerToReassign.assigned - readerToReassign.submitted}
          readers={readers}
          assignReaders={assignReaders}
          onClose={() => setReaderToReassign(undefined)}
        />
      )}
    </>
  );
}
