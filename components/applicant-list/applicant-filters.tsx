"use client";

import { Search } from "lucide-react";
import Form from "next/form";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button, getButtonStyle } from "#components/ui/button";
import { INPUT_STYLE } from "#components/ui/field";
import { formatRoleLabel } from "#components/ui/role-label";
import {
  DECISION_STATES,
  type Filter,
  FLAG_STATES,
  MAX_QUERY_LENGTH,
  READING_STATES,
  toQueryString,
} from "#lib/core/applicants/filter";
import type { CycleOverview } from "#lib/features/cycles/get-cycle";
import { Gate, Outcome } from "#lib/platform/db/generated/enums";
import { ScoreFilters } from "./score-filters.tsx";

export function ApplicantFilters({
  roles,
  filter,
  reader,
  hasScores,
}: {
  roles: CycleOverview["roles"];
  filter: Filter;
  reader?: string;
  hasScores: boolean;
}): ReactNode {
  const t = useTranslations();
  const { round, page: _page, ...criteria } = filter;
  const renderSelect = (
    name: "role" | "reading" | "decision" | "outcome" | "flag" | "gate",
    options: [value: string, label: string][],
  ): ReactNode => (
    <select
      name={name}
      defaultValue={filter[name]}
      aria-label={t(`list.${name}`)}
      onChange={(event) => event.target.form?.requestSubmit()}
      className={`${INPUT_STYLE} max-w-36 ${filter[name] ? "border-accent!" : ""}`}
    >
      <option value="">{t(`list.any.${name}`)}</option>
      {options.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
  return (
    <Form key={JSON.stringify(filter)} action="" scroll={false} className="flex flex-wrap items-center gap-2">
      <input type="hidden" name="round" value={round} />
      {filter.reader && <input type="hidden" name="reader" value={filter.reader} />}
      <div className="flex min-w-64 flex-1 gap-1">
        <input
          type="search"
          name="q"
          // `maxLength` would truncate pasted text without a message.
          pattern={`.{0,${MAX_QUERY_LENGTH}}`}
          title={t("invalidFilter.maxLength", { max: MAX_QUERY_LENGTH })}
          defaultValue={filter.q}
          placeholder={t("list.search")}
          aria-label={t("list.search")}
          className={`${INPUT_STYLE} min-w-0 flex-1`}
        />
        <Button type="submit" aria-label={t("list.find")} className="px-2.5">
          <Search />
        </Button>
      </div>
      {renderSelect(
        "role",
        roles.map((role) => [role.id, formatRoleLabel(role)]),
      )}
      {/* An assessment has no ratings, but a filter from the URL must stay visible. */}
      {(!hasScores || filter.reading) &&
        renderSelect(
          "reading",
          READING_STATES.map((state) => [state, t(`list.readings.${state}`)]),
        )}
      {renderSelect(
        "decision",
        DECISION_STATES.map((state) => [state, t(`choice.${state}`)]),
      )}
      {renderSelect(
        "outcome",
        Object.values(Outcome).map((outcome) => [outcome, t(`outcome.${outcome}`)]),
      )}
      {renderSelect(
        "flag",
        FLAG_STATES.map((state) => [state, t(`list.flags.${state}`)]),
      )}
      {filter.gate &&
        renderSelect(
          "gate",
          Object.values(Gate).map((gate) => [gate, t(`screening.gate.${gate}`)]),
        )}
      {reader && <span className="text-sm">{t("list.assignedTo", { reader })}</span>}
      {Object.values(criteria).some((value) => value !== undefined) && (
        <Link href={toQueryString({ round })} className={getButtonStyle("ghost")}>
          {t("list.clear")}
        </Link>
      )}
      {hasScores && <ScoreFilters filter={filter} />}
    </Form>
  );
}
