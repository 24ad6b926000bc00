// Prompts, kits and screens each read one language of a text. An edit in one language must therefore reach the other.
import { detectLanguage, type Language } from "#engines/essay/language";
import type { TalentModel } from "./talent-model.ts";

type FieldValue = string | string[];

interface BilingualField {
  /** Identifies the field across versions. */
  key: string;
  kind: "name" | "definition" | "anchor" | "question" | "probes";
  /** The 1-based number of the anchor or question, or else 0. */
  number: number;
  entryName: Record<Language, string>;
  values: Record<Language, FieldValue>;
  /** Mutates the talent model that the field was listed from. */
  setValue(language: Language, value: FieldValue): void;
}

/** A field that differs from the latest version in `language` only. */
export interface SingleLanguageEdit extends BilingualField {
  language: Language;
  /** If false, the edited text replaces the other language's. */
  keepsOtherLanguage: boolean;
}

/** The user's choice of `keepsOtherLanguage`, by field key. */
export type LanguageChoices = Record<string, boolean>;

export const getOtherLanguage = (language: Language): Language => (language === "ko" ? "en" : "ko");

const toText = (value: FieldValue): string => [value].flat().join("\n");

function listFields({ competencies, areas }: TalentModel): BilingualField[] {
  function createField(
    section: string,
    entry: { id: string; name: Record<Language, string> },
    kind: BilingualField["kind"],
    values: BilingualField["values"],
    number = 0,
  ): BilingualField {
    return {
      key: [section, entry.id, kind, number].join("."),
      kind,
      number,
      entryName: entry.name,
      values,
      setValue: (language, value) => Object.assign(values, { [language]: value }),
    };
  }
  const competencyFields = competencies.flatMap((entry) => [
    createField("competencies", entry, "name", entry.name),
    createField("competencies", entry, "definition", entry.definition),
    ...entry.anchors.ko.map(
      (ko, index): BilingualField => ({
        ...createField("competencies", entry, "anchor", { ko, en: entry.anchors.en[index] ?? "" }, index + 1),
        setValue: (language, value) => entry.anchors[language].splice(index, 1, toText(value)),
      }),
    ),
  ]);
  const areaFields = areas.flatMap((entry) => [
    createField("areas", entry, "name", entry.name),
    ...entry.questions.flatMap(({ main, probes }, index) => [
      createField("areas", entry, "question", main, index + 1),
      createField("areas", entry, "probes", probes, index + 1),
    ]),
  ]);
  return [...competencyFields, ...areaFields];
}

/**
 * Compares `talent` with the first of `versions`, which are ordered newest first. Unless `choices` overrides it, the
 * other language is kept only if the edit restores an earlier version's pair of texts, or translates a copied text.
 */
export function findSingleLanguageEdits(
  talent: TalentModel,
  versions: TalentModel[],
  choices: LanguageChoices = {},
): SingleLanguageEdit[] {
  const valuesByVersion = versions.map(
    (version) => new Map(listFields(version).map(({ key, values }) => [key, values])),
  );
  return listFields(talent).flatMap((field) => {
    const { key, values } = field;
    const listChangedLanguages = (other: BilingualField["values"] | undefined): Language[] =>
      (["ko", "en"] as const).filter((language) => !other || toText(other[language]) !== toText(values[language]));
    const base = valuesByVersion[0]?.get(key);
    const [language, secondLanguage] = listChangedLanguages(base);
    if (!base || !language || secondLanguage || toText(values.ko) === toText(values.en)) return [];
    const isRestored = valuesByVersion.some((version) => !listChangedLanguages(version.get(key)).length);
    const previousText = toText(base[language]);
    const otherText = toText(base[getOtherLanguage(language)]);
    const wasUntranslated = previousText
      ? previousText === otherText && detectLanguage(previousText) !== language
      : otherText !== "";
    const isTranslation = wasUntranslated && detectLanguage(toText(values[language])) === language;
    return { ...field, language, keepsOtherLanguage: choices[key] ?? (isRestored || isTranslation) };
  });
}

/** Returns a copy of `talent` in which each single-language edit has replaced the other language's outdated text. */
export function syncLanguages(talent: TalentModel, versions: TalentModel[], choices?: LanguageChoices): TalentModel {
  // Unlike `structuredClone`, a JSON round trip also separates objects that several fields share.
  const synced: TalentModel = JSON.parse(JSON.stringify(talent));
  for (const { language, values, keepsOtherLanguage, setValue } of findSingleLanguageEdits(synced, versions, choices))
    if (!keepsOtherLanguage) setValue(getOtherLanguage(language), values[language]);
  return synced;
}
