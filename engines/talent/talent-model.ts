import { z } from "zod";
import type { Language } from "#engines/essay/language";
import { CATEGORIES, type Category, PRESETS } from "#engines/policy/categories";
import defaults from "./default-talent-model.json" with { type: "json" };

const createBilingualSchema = <T extends z.ZodType>(value: T): z.ZodObject<{ ko: T; en: T }> =>
  z.object({ ko: value, en: value });
const id = z.string().regex(/^[a-z][a-z\d-]{0,39}$/);
const text = z.string().trim().min(1).max(500);

const competency = z.object({
  id,
  name: createBilingualSchema(text),
  definition: createBilingualSchema(text),
  cues: createBilingualSchema(z.array(text)),
  anchors: createBilingualSchema(z.array(text).length(5)),
});

const coreQuestion = z.object({ main: createBilingualSchema(text), probes: createBilingualSchema(z.array(text)) });
const area = z.object({
  id,
  name: createBilingualSchema(text),
  competency: id,
  questions: z.tuple([coreQuestion], coreQuestion),
});

const hasUniqueIds = (list: { id: string }[]): boolean => new Set(list.map((entry) => entry.id)).size === list.length;

export const talentModelSchema = z
  .object({
    /** A summary's target length, in characters. */
    summaryLength: createBilingualSchema(z.int().min(60).max(1000)),
    competencies: z.array(competency).min(1).max(20).refine(hasUniqueIds),
    areas: z.array(area).min(1).max(20).refine(hasUniqueIds),
    /** Whose prohibited topics apply. */
    policy: z
      .array(z.enum(PRESETS))
      .min(1)
      .default([...PRESETS]),
    /** By role title. A role that is not listed uses every competency. */
    roles: z.array(z.object({ title: z.string(), competencies: z.array(id).min(1) })).default([]),
  })
  .refine(({ competencies, areas, roles }) =>
    [...areas.map((entry) => entry.competency), ...roles.flatMap((role) => role.competencies)].every((used) =>
      competencies.some((entry) => entry.id === used),
    ),
  );

export type TalentModel = z.infer<typeof talentModelSchema>;
export type Competency = z.infer<typeof competency>;
export type Area = z.infer<typeof area>;

export const defaultTalentModel: TalentModel = talentModelSchema.parse(defaults);

export function getRoleCompetencies({ competencies, roles }: TalentModel, role: string): Competency[] {
  const chosen = roles.find(({ title }) => title === role)?.competencies;
  return competencies.filter((entry) => chosen?.includes(entry.id) ?? true);
}

export function getRoleAreas(talent: TalentModel, role: string): Area[] {
  const competencies = getRoleCompetencies(talent, role);
  return talent.areas.filter((entry) => competencies.some((used) => used.id === entry.competency));
}

/** Returns the definition of `competency` in `previousTalent`, if its text in `language` has changed since. */
export function findPreviousDefinition(
  previousTalent: TalentModel | undefined,
  competency: Pick<Competency, "id" | "definition">,
  language: Language,
): Competency["definition"] | undefined {
  const previous = previousTalent?.competencies.find((entry) => entry.id === competency.id)?.definition;
  return previous?.[language] === competency.definition[language] ? undefined : previous;
}

/** Serialises what an analysis reads. A competency's name and rating anchors are in no prompt and no result. */
export const serializeAnalysisInputs = (talent: TalentModel): string =>
  JSON.stringify({
    ...talent,
    competencies: talent.competencies.map(({ name: _name, anchors: _anchors, ...inputs }) => inputs),
  });

export const getProhibitedCategories = ({ policy }: TalentModel): Category[] =>
  CATEGORIES.filter(({ presets }) => presets.some((preset) => policy.includes(preset)));

/** Returns the area's definition as it appears in prompts. */
export const getAreaDefinition = ({ competencies }: TalentModel, area: Area): Competency["definition"] =>
  competencies.find((entry) => entry.id === area.competency)?.definition ?? area.name;
