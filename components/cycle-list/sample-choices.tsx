import { Download } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ActionButton } from "#components/forms/action-button";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import { getButtonStyle } from "#components/ui/button";
import type { Language } from "#engines/essay/language";
import { SAMPLES } from "#lib/features/samples/samples";

export function SampleChoices({ loadSample }: { loadSample: ServerAction<Language> }): ReactNode {
  const t = useTranslations("cycles");
  const languages: Language[] = useLocale() === "ko" ? ["ko", "en"] : ["en", "ko"];
  return (
    <ul className="space-y-3">
      {languages.map((language) => (
        <li key={language} className="rounded-lg border p-4">
          <p className="font-medium">{SAMPLES[language].name}</p>
          <p className="mt-0.5 text-sm text-soft">{t(`sample.${language}`)}</p>
          <div className="mt-3 flex flex-wrap items-center gap-2">
            <ActionButton action={loadSample} input={language}>
              {t(`load.${language}`)}
            </ActionButton>
            <a href={SAMPLES[language].url} download className={getButtonStyle("ghost")}>
              <Download /> {t("template")}
            </a>
          </div>
        </li>
      ))}
    </ul>
  );
}
