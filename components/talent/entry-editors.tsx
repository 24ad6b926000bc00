import { Plus, Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "#components/ui/button";
import { Field, SelectField, TextField } from "#components/ui/field";
import type { Language } from "#engines/essay/language";
import type { Area, Competency } from "#engines/talent/talent-model";

interface Props<T> {
  value: T;
  language: Language;
  onChange(value: T): void;
  onRemove(): void;
}

const EMPTY_TEXT = { ko: "", en: "" };
const EMPTY_LIST = { ko: [], en: [] };
const EMPTY_QUESTION = { main: EMPTY_TEXT, probes: EMPTY_LIST };

/** Returns a random id. Ratings and annotations reference it, so it is never edited. */
const generateId = (): string => `x${Math.random().toString(36).slice(2, 8)}`;

export const createCompetency = (): Competency => ({
  id: generateId(),
  name: EMPTY_TEXT,
  definition: EMPTY_TEXT,
  cues: EMPTY_LIST,
  anchors: { ko: Array(5).fill(""), en: Array(5).fill("") },
});
export const createArea = (competency: string): Area => ({
  id: generateId(),
  name: EMPTY_TEXT,
  competency,
  questions: [EMPTY_QUESTION],
});

function CollapsibleEntry({
  name,
  description,
  onRemove,
  children,
}: {
  name: string;
  description: string;
  onRemove(): void;
  children: ReactNode;
}): ReactNode {
  const t = useTranslations("talent");
  return (
    <details
      ref={(element) => void (element && !name && element.toggleAttribute("open", true))}
      className="rounded-lg border"
    >
      <summary className="truncate px-4 py-2.5 text-sm">
        <span className="mx-1.5 font-semibold">{name || t("untitled")}</span>{" "}
        <span className="text-soft">{description}</span>
      </summary>
      <div className="space-y-4 border-t p-4">
        {children}
        <Button variant="ghost" onClick={onRemove}>
          <Trash2 /> {t("remove")}
        </Button>
      </div>
    </details>
  );
}

export function CompetencyEditor({ value, language, onChange, onRemove }: Props<Competency>): ReactNode {
  const t = useTranslations("talent");
  const setField = <K extends Exclude<keyof Competency, "id">>(key: K, next: Competency[K][Language]): void =>
    onChange({ ...value, [key]: { ...value[key], [language]: next } });
  const anchors = value.anchors[language];
  return (
    <CollapsibleEntry name={value.name[language]} description={value.definition[language]} onRemove={onRemove}>
      <Field
        label={t("name")}
        value={value.name[language]}
        onChange={(event) => setField("name", event.target.value)}
      />
      <Field
        label={t("definition")}
        hint={t("definitionHint")}
        value={value.definition[language]}
        onChange={(event) => setField("definition", event.target.value)}
      />
      {[1, 2, 3, 4, 5].map((level) => (
        <Field
          key={level}
          label={t("anchor", { level })}
          value={anchors[level - 1]}
          onChange={(event) => setField("anchors", anchors.with(level - 1, event.target.value))}
        />
      ))}
      <TextField
        label={t("cues")}
        hint={t("cuesHint")}
        value={value.cues[language].join(", ")}
        onChange={(event) => setField("cues", event.target.value.split(", "))}
      />
    </CollapsibleEntry>
  );
}

export function AreaEditor({
  value,
  language,
  competencies,
  onChange,
  onRemove,
}: Props<Area> & { competencies: Competency[] }): ReactNode {
  const t = useTranslations();
  const setQuestions = (questions: Area["questions"][number][]): void =>
    onChange({ ...value, questions: questions as Area["questions"] });
  return (
    <CollapsibleEntry name={value.name[language]} description={value.questions[0].main[language]} onRemove={onRemove}>
      <div className="grid gap-4 sm:grid-cols-2">
        <Field
          label={t("talent.name")}
          value={value.name[language]}
          onChange={(event) => onChange({ ...value, name: { ...value.name, [language]: event.target.value } })}
        />
        <SelectField
          label={t("talent.competency")}
          value={value.competency}
          onChange={(event) => onChange({ ...value, competency: event.target.value })}
        >
          {competencies.map(({ id, name }) => (
            <option key={id} value={id}>
              {name[language] || t("talent.untitled")}
            </option>
          ))}
        </SelectField>
      </div>
      {value.questions.map(({ main, probes }, index) => (
        <div key={index} className="grid gap-4 sm:grid-cols-2">
          <TextField
            label={index ? t("talent.spareQuestion", { number: index }) : t("talent.coreQuestion")}
            value={main[language]}
            onChange={(event) =>
              setQuestions(value.questions.with(index, { probes, main: { ...main, [language]: event.target.value } }))
            }
          />
          <TextField
            label={t("kit.probes")}
            value={probes[language].join("\n")}
            onChange={(event) =>
              setQuestions(
                value.questions.with(index, {
                  main,
                  probes: { ...probes, [language]: event.target.value.split("\n") },
                }),
              )
            }
          />
        </div>
      ))}
      <Button variant="ghost" onClick={() => setQuestions([...value.questions, EMPTY_QUESTION])}>
        <Plus /> {t("talent.addQuestion")}
      </Button>
    </CollapsibleEntry>
  );
}
