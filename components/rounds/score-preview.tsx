import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { SelectField } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import { toColumnLabel } from "#engines/model/column-label";
import type { ScoreGroup, ScorePreview } from "#lib/features/rounds/plan-scores";
import type { ScoreOptions } from "#lib/features/rounds/requests";

const PLAIN_GROUPS: ScoreGroup[] = ["matched", "added", "unchanged"];
/** These are shown with their row numbers. */
const NOTABLE_GROUPS: ScoreGroup[] = [
  "replaced",
  "removed",
  "noScore",
  "decided",
  "nameMismatch",
  "notInRound",
  "unknown",
];
const WARNING_GROUPS: string[] = ["decided", "nameMismatch", "unknown"];
/** The other groups are subsets of `matched`, and are indented under it. */
const TOP_LEVEL_GROUPS: string[] = ["matched", "notInRound", "unknown", "unlisted"];

interface Props {
  preview: ScorePreview;
  options: ScoreOptions;
  onChange(options: ScoreOptions): void;
}

export function ScoreColumns({ preview: { sheetNames, headers }, options, onChange }: Props): ReactNode {
  const t = useTranslations("scores");
  const columnLabels = headers.map((header, column) => `${toColumnLabel(column)}${header && ` · ${header}`}`);
  const renderSelect = (field: keyof ScoreOptions, labels: string[]): ReactNode => (
    <SelectField
      label={t(field)}
      hint={field === "sheet" ? t("sheetHint") : undefined}
      value={options[field]}
      // Another sheet has other columns, which are inferred again.
      onChange={(event) => onChange({ ...(field === "sheet" ? {} : options), [field]: Number(event.target.value) })}
    >
      {labels.map((label, index) => (
        <option key={label} value={index}>
          {label}
        </option>
      ))}
    </SelectField>
  );
  return (
    <>
      {sheetNames.length > 1 && renderSelect("sheet", sheetNames)}
      <div className="grid grid-cols-2 gap-3">
        {renderSelect("idColumn", columnLabels)}
        {renderSelect("scoreColumn", columnLabels)}
      </div>
    </>
  );
}

export function ScoreCounts({ preview }: Pick<Props, "preview">): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const { groups, unlistedCount, examples, problems, problemCount } = preview;
  if (problemCount)
    return (
      <Notice tone="danger" title={t("scores.problems", { count: problemCount })}>
        <ul className="mt-1 space-y-1">
          {problems.map(({ code, values }) => (
            <li key={`${code} ${values?.row}`}>{t(`errors.${code}`, values)}</li>
          ))}
        </ul>
      </Notice>
    );
  const renderCount = (name: ScoreGroup | "unlisted", count: number, rows: number[] = []): ReactNode => (
    <div key={name} className={`flex justify-between gap-3 py-1.5 ${TOP_LEVEL_GROUPS.includes(name) ? "" : "pl-4"}`}>
      <dt className={WARNING_GROUPS.includes(name) ? "text-warn" : undefined}>
        {t(`scores.groups.${name}`)}{" "}
        {rows.length > 0 && (
          <span className="ml-1 text-soft text-xs">
            {t("scores.rows", { count, rows: rows.join(", ") + (count > rows.length ? "…" : "") })}
          </span>
        )}
      </dt>
      <dd className="font-medium tabular-nums">{format.number(count)}</dd>
    </div>
  );
  return (
    <div role="status" className="space-y-2 text-sm">
      {examples.length > 0 && (
        <p className="text-soft">
          {t("scores.examples", { list: examples.map(({ id, score }) => `${id} → ${score}`).join(", ") })}
        </p>
      )}
      <dl className="divide-y">
        {PLAIN_GROUPS.map((name) => groups[name] && renderCount(name, groups[name].count))}
        {NOTABLE_GROUPS.map((name) => groups[name] && renderCount(name, groups[name].count, groups[name].rows))}
        {unlistedCount > 0 && renderCount("unlisted", unlistedCount)}
      </dl>
    </div>
  );
}
