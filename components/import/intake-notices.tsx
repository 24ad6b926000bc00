import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Checkbox } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import type { IntakeNotice } from "#lib/core/intake/notice";
import type { ReadOptions } from "#lib/core/intake/options";

interface Props {
  notices: IntakeNotice[];
  options: ReadOptions;
  onChange(options: ReadOptions): void;
}

const INFORMATIONAL_CODES: IntakeNotice["code"][] = [
  "hiddenSheet",
  "hiddenRowsExcluded",
  "unreadProse",
  "fieldsSeparated",
];
/** The read option that each notice's checkbox toggles. */
const OPTION_BY_NOTICE: Partial<Record<IntakeNotice["code"], "excludeHiddenRows" | "keepFields">> = {
  hiddenRows: "excludeHiddenRows",
  hiddenRowsExcluded: "excludeHiddenRows",
  fieldsSeparated: "keepFields",
  fieldsKept: "keepFields",
};

export function IntakeNotices({ notices, options, onChange }: Props): ReactNode {
  const t = useTranslations("intake");
  return notices.map(({ code, values }, index) => {
    const option = OPTION_BY_NOTICE[code];
    return (
      // Keyed by `option`, so that the checkbox keeps focus when the notice's code changes.
      <Notice
        key={option ?? index}
        tone={INFORMATIONAL_CODES.includes(code) ? "neutral" : "warn"}
        title={t(`notices.${code}`, values)}
      >
        {option && (
          <Checkbox
            checked={options[option] ?? false}
            onChange={(event) => onChange({ ...options, [option]: event.target.checked })}
          >
            {t(option)}
          </Checkbox>
        )}
      </Notice>
    );
  });
}
