import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Checkbox } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import type { Comparison } from "#lib/features/imports/describe-plan";
import type { ImportChoices } from "#lib/features/imports/request";
import type { ComparisonProps } from "./cycle-comparison.tsx";

export const hasAllNameChoices = ({ nameConflicts }: Comparison, choices: ImportChoices): boolean =>
  choices.whenNameDiffers !== undefined || (choices.nameChoices?.length ?? 0) >= nameConflicts.count;

/** Shows the counts of an import into an existing cycle, and the `whenChanged` choice. */
export function ImportSummary({ comparison, choices, onChange }: ComparisonProps): ReactNode {
  const t = useTranslations("reimport");
  const format = useFormatter();
  const { addedCount, identicalCount, changed, nameConflicts, erased } = comparison;
  const allowedCount = choices.allowErased?.length ?? 0;
  const counts = [
    ["added", addedCount + allowedCount],
    ["changed", changed.count],
    ["nameConflicts", nameConflicts.count],
    ["identical", identicalCount],
    ["erased", erased.count - allowedCount],
  ] as const;
  return (
    <>
      <dl className="divide-y text-sm">
        {counts
          .filter(([kind, count]) => kind === "added" || count > 0)
          .map(([kind, count]) => (
            <div key={kind} className="flex justify-between gap-4 py-1.5">
              <dt className="text-soft">{t(`counts.${kind}`)}</dt>
              <dd className="tabular-nums">{format.number(count)}</dd>
            </div>
          ))}
      </dl>
      {changed.count > 0 && (
        <fieldset>
          <legend className="font-medium text-sm">{t("whenChanged", { count: changed.count })}</legend>
          {(["keep", "replace"] as const).map((choice) => (
            <Checkbox
              key={choice}
              type="radio"
              name="whenChanged"
              checked={choices.whenChanged === choice}
              onChange={() => onChange({ ...choices, whenChanged: choice })}
              required
            >
              {t(choice)}
            </Checkbox>
          ))}
        </fieldset>
      )}
      {!hasAllNameChoices(comparison, choices) && <Notice tone="warn" title={t("undecidedNames")} />}
    </>
  );
}
