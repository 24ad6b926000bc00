import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "#components/ui/button";
import { Dialog } from "#components/ui/dialog";
import type { Language } from "#engines/essay/language";
import type { Area, Competency } from "#engines/talent/talent-model";

interface Props {
  competency: Competency;
  /** The areas that are removed with `competency`. */
  areas: Area[];
  language: Language;
  onConfirm(): void;
  onClose(): void;
}

export function RemoveCompetencyDialog({ competency, areas, language, onConfirm, onClose }: Props): ReactNode {
  const t = useTranslations("talent");
  const count = areas.length;
  return (
    <Dialog
      title={t("removal.title", { name: competency.name[language] || t("untitled") })}
      hint={t("removal.hint", { count })}
      onClose={onClose}
    >
      <ul className="divide-y rounded-lg border text-sm">
        {areas.map(({ id, name, questions }) => (
          <li key={id} className="flex justify-between gap-3 px-3 py-2">
            <span className="font-medium">{name[language] || t("untitled")}</span>
            <span className="shrink-0 text-soft">{t("removal.questionCount", { count: questions.length })}</span>
          </li>
        ))}
      </ul>
      <div className="flex justify-end gap-2">
        <Button variant="ghost" onClick={onClose}>
          {t("removal.cancel")}
        </Button>
        <Button variant="primary" onClick={onConfirm}>
          {t("removal.confirm", { count })}
        </Button>
      </div>
    </Dialog>
  );
}
