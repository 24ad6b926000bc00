import { Plus } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Button } from "#components/ui/button";
import { Card } from "#components/ui/page";
import type { Language } from "#engines/essay/language";
import type { Area, Competency, TalentModel } from "#engines/talent/talent-model";
import { CompetencyEditor, createCompetency } from "./entry-editors.tsx";
import { RemoveCompetencyDialog } from "./remove-competency-dialog.tsx";

interface Props {
  talent: TalentModel;
  language: Language;
  onChange(changes: Partial<TalentModel>): void;
}

export function CompetencyList({ talent: { competencies, areas }, language, onChange }: Props): ReactNode {
  const t = useTranslations("talent");
  const [pendingRemoval, setPendingRemoval] = useState<Competency>();
  const listAreas = ({ id }: Competency): Area[] => areas.filter(({ competency }) => competency === id);

  function removeCompetency({ id }: Competency): void {
    onChange({
      competencies: competencies.filter((entry) => entry.id !== id),
      areas: areas.filter(({ competency }) => competency !== id),
    });
    setPendingRemoval(undefined);
  }

  return (
    <Card title={t("competencies")} hint={t("competenciesHint")}>
      <div className="space-y-1.5">
        {competencies.map((value, index) => (
          <CompetencyEditor
            key={value.id}
            {...{ value, language }}
            onChange={(next) => onChange({ competencies: competencies.with(index, next) })}
            onRemove={() => (listAreas(value).length ? setPendingRemoval(value) : removeCompetency(value))}
          />
        ))}
      </div>
      <Button onClick={() => onChange({ competencies: [...competencies, createCompetency()] })}>
        <Plus /> {t("addCompetency")}
      </Button>
      {pendingRemoval && (
        <RemoveCompetencyDialog
          competency={pendingRemoval}
          areas={listAreas(pendingRemoval)}
          language={language}
          onConfirm={() => removeCompetency(pendingRemoval)}
          onClose={() => setPendingRemoval(undefined)}
        />
      )}
    </Card>
  );
}
