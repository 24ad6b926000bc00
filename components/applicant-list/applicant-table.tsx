"use client";

import Link from "next/link";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { type AssignAction, AssignDialog } from "#components/assignment/assign-dialog";
import { type DecideActions, DecideDialog } from "#components/decision/decide-dialog";
import { ActionButton } from "#components/forms/action-button";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import { Button, getButtonStyle } from "#components/ui/button";
import { EmptyState } from "#components/ui/empty-state";
import { formatRoleLabel } from "#components/ui/role-label";
import { Table } from "#components/ui/table";
import { type Filter, PAGE_SIZE, type Selection, toQueryString } from "#lib/core/applicants/filter";
import type { RoundSummary } from "#lib/core/rounds/round";
import type { CycleOverview } from "#lib/features/cycles/get-cycle";
import { findKitRound } from "#lib/features/kits/find-kit-round";
import type { Reader } from "#lib/features/people/list-people";
import type { ApplicantRow as Row } from "#lib/features/review/list-applicants";
import type { ResolvedSelection } from "#lib/features/review/resolve-selection";
import { ApplicantRow } from "./applicant-row.tsx";
import { useSelection } from "./use-selection.tsx";

interface Props {
  cycle: CycleOverview;
  round: RoundSummary;
  rows: Row[];
  total: number;
  page: number;
  filter: Filter;
  readers: Reader[];
  actions: DecideActions & {
    assignReaders: AssignAction;
    resolveSelection: ServerAction<Selection, ResolvedSelection>;
    confirmPairing?: ServerAction<Selection>;
  };
}

export function ApplicantTable({ cycle, round, rows, total, page, filter, readers, actions }: Props): ReactNode {
  const t = useTranslations();
  const { page: _requestedPage, ...filterWithoutPage } = filter;
  const pageIds = rows.map(({ id }) => id);
  const list = { cycleId: cycle.id, filter: filterWithoutPage };
  const selected = useSelection({ ...list, pageIds, total, resolveSelection: actions.resolveSelection });
  const { count: selectedCount, ids = [] } = selected;
  // With nothing selected, assigning and confirming apply to the whole list.
  const target = selectedCount
    ? { selection: selected.selection, count: selectedCount }
    : { selection: list, count: total };
  // A dialog keeps the target that it opened with, so that a refresh of the list cannot widen it.
  const [dialog, setDialog] = useState<typeof target & { kind: "assign" | "decide" }>();
  const isPageSelected = pageIds.every(selected.isSelected);
  const idQuery = `${toQueryString({ round: filter.round })}${ids.map((id) => `&id=${id}`).join("")}`;
  const isOpen = round.state === "open";
  const pageCount = Math.ceil(total / PAGE_SIZE);
  const renderPageLink = (targetPage: number, label: string): ReactNode =>
    targetPage >= 1 &&
    targetPage <= pageCount && (
      <Link href={toQueryString({ ...filter, page: targetPage })} className={getButtonStyle()}>
        {label}
      </Link>
    );
  const emptyMessageKey =
    !round.isFirst && Object.values(filterWithoutPage).filter(Boolean).length === 1 ? "emptyRound" : "empty";

  const head = (
    <>
      <th>
        <input
          type="checkbox"
          aria-label={t("list.selectPage")}
          checked={isPageSelected}
          onChange={(event) => selected.setSelected(pageIds, event.target.checked)}
          className="block size-4"
        />
      </th>
      <th>{t("list.applicant")}</th>
      <th className="max-sm:hidden">{t("reading.summary")}</th>
      <th>{t(round.kind === "assessment" ? "export.score" : "list.reading")}</th>
      <th>{t("list.decision")}</th>
    </>
  );
  return (
    <div>
      <div className="sticky top-0 z-2 flex min-h-13 flex-wrap items-center gap-2 bg-ground py-2">
        <h2 className="font-semibold text-base">
          {selectedCount ? t("list.selected", { count: selectedCount }) : t("list.title", { count: total })}
        </h2>
        {selectedCount > 0 && isPageSelected && total > selectedCount && (
          <Button variant="ghost" onClick={selected.selectAll}>
            {t("list.selectAll", { count: total })}
          </Button>
        )}
        {selectedCount > 0 && (
          <Button variant="ghost" onClick={selected.clear}>
            {t("selection.clear")}
          </Button>
        )}
        <span className="mr-auto text-sm text-soft max-lg:invisible max-lg:w-0 max-lg:truncate">
          {isOpen ? !selectedCount && total > 0 && t("list.selectHint") : t("entry.closedNotice")}
        </span>
        {ids.length >= 2 && ids.length <= 4 && (
          <Link href={`/cycles/${cycle.id}/compare${idQuery}`} className={getButtonStyle()}>
            {t("list.compare")}
          </Link>
        )}
        {ids.length > 0 && findKitRound(cycle.rounds, round.key) && (
          <Link href={`/kits${idQuery}`} prefetch={false} className={getButtonStyle()}>
            {t("list.kits")}
          </Link>
        )}
        {filter.flag === "held" && total > 0 && actions.confirmPairing && (
          <ActionButton action={actions.confirmPairing} input={target.selection}>
            {t("list.confirmPairing", { count: target.count })}
          </ActionButton>
        )}
        {total > 0 && isOpen && round.kind !== "assessment" && (
          <Button onClick={() => setDialog({ ...target, kind: "assign" })}>{t(`assign.title.${round.kind}`)}</Button>
        )}
        {selectedCount > 0 && isOpen && (
          <Button variant="primary" onClick={() => setDialog({ ...target, kind: "decide" })}>
            {t("decide.open")}
          </Button>
        )}
      </div>
      {rows.length ? (
        <Table label={t("list.applicants")} head={head}>
          {rows.map((row) => (
            <ApplicantRow
              key={row.id}
              row={row}
              role={formatRoleLabel(cycle.roles.find(({ id }) => id === row.roleId) ?? { title: "" })}
              href={`/applicants/${row.id}${toQueryString(filterWithoutPage)}`}
              showsScore={round.kind === "assessment"}
              checked={selected.isSelected(row.id)}
              onToggle={() => selected.setSelected([row.id], !selected.isSelected(row.id))}
            />
          ))}
        </Table>
      ) : (
        <div className="rounded-xl border bg-paper">
          <EmptyState title={t(`list.${emptyMessageKey}`)} hint={t(`list.${emptyMessageKey}Hint`)} />
        </div>
      )}
      {pageCount > 1 && (
        <nav aria-label={t("list.pages")} className="mt-4 flex items-center justify-end gap-3 text-sm text-soft">
          {t("list.page", { page, pages: pageCount })}
          {renderPageLink(page - 1, t("list.previous"))}
          {renderPageLink(page + 1, t("list.next"))}
        </nav>
      )}
      {dialog?.kind === "assign" && (
        <AssignDialog
          round={round}
          selection={dialog.selection}
          count={dialog.count}
          readers={readers}
          assignReaders={actions.assignReaders}
          onClose={() => setDialog(undefined)}
        />
      )}
      {dialog?.kind === "decide" && (
        <DecideDialog
          selection={dialog.selection}
          actions={actions}
          onSuccess={selected.clear}
          onClose={() => setDialog(undefined)}
        />
      )}
    </div>
  );
}
