import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "#components/ui/button";
import { Checkbox, INPUT_STYLE } from "#components/ui/field";
import type { Filter } from "#lib/core/applicants/filter";

/** The fields that an assessment round adds to the list's filter form. */
export function ScoreFilters({ filter }: { filter: Filter }): ReactNode {
  const t = useTranslations("scores");
  return (
    <div className="flex basis-full flex-wrap items-center gap-x-4 gap-y-2 text-sm">
      {(["minScore", "scoreBelow"] as const).map((name) => (
        <label key={name} className="flex items-center gap-2">
          {t(name)}
          <input
            type="number"
            step="any"
            name={name}
            defaultValue={filter[name]}
            className={`${INPUT_STYLE} w-24 ${filter[name] === undefined ? "" : "border-accent!"}`}
          />
        </label>
      ))}
      <Button type="submit">{t("apply")}</Button>
      <Checkbox
        name="score"
        value="missing"
        defaultChecked={Boolean(filter.score)}
        onChange={(event) => event.target.form?.requestSubmit()}
      >
        {t("missing")}
      </Checkbox>
    </div>
  );
}
