// Browser code and the CLI's entry point import this module, so it has no runtime imports.
import type { Analysis, Part, Screening } from "./analysis.ts";

/** An `Analysis`, or a published `Result`, whose evidence has quotes instead of sentence numbers. */
export type PartSource = Omit<Analysis, "thresholds" | "evidence"> & { evidence: Part[] };

interface StageDefinition {
  /**
   * The fields of `Analysis` that the stage writes, each with a function that lists its parts. The field with the
   * stage's name holds the drafted parts. Any other field is a by-product of the same calls.
   */
  fields: { [Field in keyof PartSource]?: (source: PartSource) => Part[] | undefined };
  /** The prefixes of the stage's part ids. */
  partKinds: string[];
  /** The prompts (`Call.stage`) whose replies are drafts, which a check can reject. */
  draftingPrompts: string[];
  /** If false, the stage is a reading stage: it runs for every applicant, and its fields are in the published result. */
  requiresRubric: boolean;
  /** Whether the policy filter removes prohibited questions from the stage's parts. */
  hasPolicyFilter: boolean;
}

export function listScreeningParts(screening: Omit<Screening, "escalations">): Part[] {
  const { criteria, contradictions, brief, challenge, suggestion } = screening;
  return [...criteria, contradictions, brief, challenge, suggestion].filter((part) => part !== null);
}

/** Every stage of the analysis, in display order. `engines/pipeline/stage-runners.ts` has the code that runs each. */
export const STAGES = {
  summary: {
    fields: {
      keywords: ({ keywords }): Part[] => keywords,
      summary: ({ summary }): Part[] => [summary.overall, ...summary.answers].filter((part) => part !== null),
    },
    partKinds: ["summary", "keywords"],
    draftingPrompts: ["summary"],
    requiresRubric: false,
    hasPolicyFilter: false,
  },
  evidence: {
    fields: { evidence: ({ evidence }): Part[] => evidence },
    partKinds: ["evidence"],
    draftingPrompts: ["evidence"],
    requiresRubric: false,
    hasPolicyFilter: false,
  },
  questions: {
    fields: { questions: ({ questions }): Part[] => questions },
    partKinds: ["questions"],
    draftingPrompts: ["questions"],
    requiresRubric: false,
    hasPolicyFilter: true,
  },
  screening: {
    fields: { screening: ({ screening }): Part[] | undefined => screening && listScreeningParts(screening) },
    partKinds: ["criterion", "contradictions", "brief", "challenge", "suggestion"],
    draftingPrompts: ["brief", "challenge"],
    requiresRubric: true,
    hasPolicyFilter: false,
  },
} as const satisfies Record<string, StageDefinition>;

type Stages = typeof STAGES;
export type StageName = keyof Stages;
export type ReadingStageName = {
  [Name in StageName]: Stages[Name]["requiresRubric"] extends true ? never : Name;
}[StageName];
/** The fields of `Analysis` that the stages in `Name` write. */
export type StageField<Name extends StageName> = { [Each in Name]: keyof Stages[Each]["fields"] }[Name] &
  keyof Analysis;
export type ReadingField = StageField<ReadingStageName>;

export const STAGE_NAMES = Object.keys(STAGES) as StageName[];
export const READING_STAGE_NAMES = STAGE_NAMES.filter((name): name is ReadingStageName => !STAGES[name].requiresRubric);

const READING_FIELDS = READING_STAGE_NAMES.flatMap((name) => Object.keys(STAGES[name].fields) as ReadingField[]);
const DRAFTING_PROMPTS = new Set<string>(STAGE_NAMES.flatMap((name) => STAGES[name].draftingPrompts));

export const isReadingStage = (name: string): name is ReadingStageName =>
  READING_STAGE_NAMES.includes(name as ReadingStageName);

export const isDraftingPrompt = (promptName: string): boolean => DRAFTING_PROMPTS.has(promptName);

/** Returns the fields of an analysis or a result that the reading stages write. */
export const pickReadingFields = <Source extends Record<ReadingField, unknown>>(
  source: Source,
): Pick<Source, ReadingField> =>
  Object.fromEntries(READING_FIELDS.map((field) => [field, source[field]])) as Pick<Source, ReadingField>;
