"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { ActionButton } from "#components/forms/action-button";
import { ActionForm } from "#components/forms/action-form";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import { Checkbox, Field, SelectField } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import { Card } from "#components/ui/page";
import { ENCODINGS, type ReadOptions } from "#lib/core/intake/options";
import { isRowProblem } from "#lib/core/intake/problem";
import type { ImportChoices, ImportPreview, ImportRequest, PreviewRequest } from "#lib/features/imports/request";
import { ColumnTable } from "./column-table.tsx";
import { CycleComparison } from "./cycle-comparison.tsx";
import { hasAllNameChoices, ImportSummary } from "./import-summary.tsx";
import { IntakeNotices } from "./intake-notices.tsx";
import { useImportPreview } from "./use-import-preview.tsx";

interface Props {
  uploadId: string;
  /** The cycle to import into. If undefined, the import creates a cycle. */
  cycleId?: string;
  name: string;
  actions: {
    previewTable: ServerAction<PreviewRequest, ImportPreview>;
    importTable: ServerAction<ImportRequest>;
    abandonTable: ServerAction<string>;
  };
}

export function ImportScreen({ uploadId, cycleId, name, actions }: Props): ReactNode {
  const t = useTranslations();
  const [options, storeOptions] = useState<ReadOptions>({});
  const [excludeBrokenRows, setExcludeBrokenRows] = useState(false);
  const [choices, setChoices] = useState<ImportChoices>({});
  const { preview, isFetching, error } = useImportPreview(actions.previewTable, { uploadId, cycleId, options });
  // Changing `options` changes the parsed rows, so the per-applicant choices are reset.
  function setOptions(next: ReadOptions): void {
    storeOptions(next);
    setChoices({});
  }
  const cancelButton = (
    <ActionButton action={actions.abandonTable} input={uploadId} variant="ghost" className="w-full">
      {t("import.abandon")}
    </ActionButton>
  );
  if (!preview) {
    return (
      <div className="max-w-xl space-y-3">
        <Notice tone={error ? "danger" : "neutral"} title={error ?? t("import.reading")} />
        {cancelButton}
      </div>
    );
  }

  const { encoding, sheets, problems, counts, example, comparison, misalignedIds } = preview;
  const isBlocked = problems.some((problem) => !(excludeBrokenRows && isRowProblem(problem)));
  const formatIds = (ids: string[], count: number): string => ids.slice(0, 12).join(", ") + (count > 12 ? ", …" : "");
  const readDestination = (fields: FormData): ImportRequest["into"] =>
    cycleId
      ? {
          cycleId,
          ...choices,
          previewedDifferenceCount: comparison && comparison.changed.count + comparison.nameConflicts.count,
        }
      : {
          name: String(fields.get("name")),
          blind: fields.has("blind"),
          companies: String(fields.get("companies"))
            .split(",")
            .filter((company) => company.trim()),
        };

  return (
    <div aria-busy={isFetching} className="grid items-start gap-5 lg:grid-cols-[minmax(0,1fr)_22rem]">
      <div className="min-w-0 space-y-5">
        {problems.length > 0 && (
          <Notice
            tone={isBlocked ? "danger" : "warn"}
            title={counts.brokenRows ? t("import.brokenRows", { count: counts.brokenRows }) : t("import.blocked")}
          >
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard */}
            <ul tabIndex={0} className="my-1 max-h-48 list-disc overflow-y-auto pl-5">
              {problems.map(({ code, values }) => (
                <li key={code + JSON.stringify(values)}>{t(`errors.${code}`, values)}</li>
              ))}
            </ul>
            {counts.brokenRows > 0 && (
              <Checkbox checked={excludeBrokenRows} onChange={(event) => setExcludeBrokenRows(event.target.checked)}>
                {t("import.exclude")}
              </Checkbox>
            )}
          </Notice>
        )}
        {counts.misaligned > 0 && (
          <Notice tone="warn" title={t("import.doubtful", { count: counts.misaligned })}>
            {t("import.doubtfulHint", { ids: formatIds(misalignedIds, counts.misaligned) })}
          </Notice>
        )}
        <IntakeNotices notices={preview.notices} options={options} onChange={setOptions} />
        {comparison && <CycleComparison {...{ comparison, choices }} onChange={setChoices} />}
        {sheets.map((sheet) => (
          <ColumnTable
            key={sheet.name}
            sheet={sheet}
            selectedUses={options.columns ?? {}}
            onChoose={(key, use) => setOptions({ ...options, columns: { ...options.columns, [key]: use } })}
          />
        ))}
        {example && (
          <Card
            title={t(comparison ? "reimport.example" : "import.example")}
            hint={[example.id, example.name, example.role].filter(Boolean).join(" · ")}
          >
            {example.answers.map(({ question, text }, index) => (
              <div key={index} className="border-t pt-3 text-sm leading-relaxed">
                <p className="line-clamp-2 font-medium">{question}</p>
                <p className="mt-1 line-clamp-2 text-soft">{text || t("reading.flag.blank")}</p>
              </div>
            ))}
          </Card>
        )}
      </div>
      <div className="lg:sticky lg:top-5">
        <Card
          title={t("list.title", { count: counts.applicants })}
          hint={comparison && t("reimport.target", { cycle: comparison.cycleName })}
        >
          <ActionForm
            action={actions.importTable}
            buildInput={(fields) => ({
              uploadId,
              options: { ...options, excludeBrokenRows },
              into: readDestination(fields),
            })}
            disabled={isBlocked || isFetching || (comparison && !hasAllNameChoices(comparison, choices))}
            submitLabel={t("cycles.import")}
          >
            {!cycleId && (
              <>
                <Field label={t("cycles.name")} name="name" defaultValue={name} maxLength={200} required />
                <Field label={t("import.companies")} hint={t("import.companiesHint")} name="companies" />
                <Checkbox name="blind" defaultChecked>
                  {t("import.blind")}
                  <span className="block text-soft text-xs">{t("import.blindHint")}</span>
                </Checkbox>
              </>
            )}
            {comparison && <ImportSummary {...{ comparison, choices }} onChange={setChoices} />}
            {encoding && (
              <SelectField
                label={t("import.encoding")}
                hint={t("import.encodingHint")}
                value={options.encoding ?? ""}
                onChange={(event) =>
                  setOptions({ ...options, encoding: (event.target.value || undefined) as ReadOptions["encoding"] })
                }
              >
                <option value="">
                  {options.encoding ? t("import.detect") : t("import.detected", { encoding: encoding.toUpperCase() })}
                </option>
                {ENCODINGS.map((option) => (
                  <option key={option} value={option}>
                    {option.toUpperCase()}
                  </option>
                ))}
              </SelectField>
            )}
          </ActionForm>
          {cancelButton}
        </Card>
      </div>
    </div>
  );
}
