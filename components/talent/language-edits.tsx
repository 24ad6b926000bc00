import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Checkbox } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import { getOtherLanguage, type SingleLanguageEdit } from "#engines/talent/sync-languages";

interface Props {
  edits: SingleLanguageEdit[];
  onChange(key: string, keepsOtherLanguage: boolean): void;
}

/** Lists the fields that were edited in one language only, each with the choice to keep the other language's text. */
export function LanguageEdits({ edits, onChange }: Props): ReactNode {
  const t = useTranslations("talent.oneLanguage");
  return (
    <Notice tone="warn" title={t("title", { count: edits.length })}>
      <p>{t("hint")}</p>
      <div className="mt-1 max-h-28 overflow-y-auto">
        {edits.map(({ key, kind, number, entryName, values, language, keepsOtherLanguage }) => {
          const other = getOtherLanguage(language);
          return (
            <Checkbox key={key} checked={keepsOtherLanguage} onChange={() => onChange(key, !keepsOtherLanguage)}>
              <span className="font-medium">
                {t("keep", { language: other, entry: entryName[language], field: t(`fields.${kind}`, { number }) })}
              </span>{" "}
              <span lang={other}>{[values[other]].flat().join(" ")}</span>
            </Checkbox>
          );
        })}
      </div>
    </Notice>
  );
}
