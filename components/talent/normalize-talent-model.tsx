import type { TalentModel } from "#engines/talent/talent-model";

type Bilingual<T> = { ko: T; en: T };

const fillMissingLanguage = ({ ko, en }: Bilingual<string>): Bilingual<string> => ({
  ko: ko.trim() || en.trim(),
  en: en.trim() || ko.trim(),
});
const fillMissingList = ({ ko, en }: Bilingual<string[]>): Bilingual<string[]> => ({
  ko: ko.length ? ko : en,
  en: en.length ? en : ko,
});
const trimNonEmpty = (list: string[]): string[] => list.map((entry) => entry.trim()).filter(Boolean);

/** Trims the form's values, drops blank entries, and copies text into the other language where that is empty. */
export function normalizeTalentModel(talent: TalentModel): TalentModel {
  const isKnownCompetency = (id: string): boolean => talent.competencies.some((competency) => competency.id === id);
  return {
    policy: talent.policy,
    summaryLength: talent.summaryLength,
    competencies: talent.competencies.map(({ id, name, definition, cues, anchors }) => {
      const pairs = anchors.ko.map((ko, level) => fillMissingLanguage({ ko, en: anchors.en[level] ?? "" }));
      return {
        id,
        name: fillMissingLanguage(name),
        definition: fillMissingLanguage(definition),
        cues: { ko: trimNonEmpty(cues.ko.join().split(/[,\n]/)), en: trimNonEmpty(cues.en.join().split(/[,\n]/)) },
        anchors: { ko: pairs.map(({ ko }) => ko), en: pairs.map(({ en }) => en) },
      };
    }),
    areas: talent.areas.map((area) => ({
      ...area,
      name: fillMissingLanguage(area.name),
      questions: area.questions
        .map(({ main, probes }) => ({
          main: fillMissingLanguage(main),
          probes: fillMissingList({ ko: trimNonEmpty(probes.ko), en: trimNonEmpty(probes.en) }),
        }))
        .filter(({ main }) => main.ko) as typeof area.questions,
    })),
    roles: talent.roles.map(({ title, competencies }) => ({
      title,
      competencies: competencies.filter(isKnownCompetency),
    })),
  };
}
