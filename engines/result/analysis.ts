import { z } from "zod";

const partSchema = z.object({
  id: z.string(),
  origin: z.enum(["model", "extract"]),
  status: z.enum(["ok", "withheld", "failed"]),
  fallbackReason: z.enum(["no-model", "blank", "attempts", "budget", "too-long", "policy"]).optional(),
  model: z.string().nullable(),
  promptVersion: z.string().nullable(),
  /** Set if the latest run failed on this part, so that it is a copy from the previous result. */
  rerunFailed: z.literal(true).optional(),
});
export type Part = z.infer<typeof partSchema>;

const sentenceNumbersSchema = z.array(z.int());

/** The violations of each rejected draft. The draft text is only in the journal. */
const refusalsSchema = z.array(
  z.object({ attempt: z.int(), by: z.enum(["code", "verifier"]), kinds: z.array(z.string()) }),
);

const summarySchema = partSchema.extend({
  attempts: z.int(),
  refusals: refusalsSchema,
  sentences: z.array(z.object({ text: z.string(), cites: sentenceNumbersSchema })),
});
export type Summary = z.infer<typeof summarySchema>;

const keywordsSchema = partSchema.extend({ answer: z.int(), terms: z.array(z.string()) });
export type Keywords = z.infer<typeof keywordsSchema>;

const evidenceSchema = partSchema.extend({
  competency: z.string(),
  sentences: sentenceNumbersSchema,
  refusals: refusalsSchema.optional(),
});
export type Evidence = z.infer<typeof evidenceSchema>;

const questionSetSchema = partSchema.extend({
  area: z.string(),
  refusals: refusalsSchema.optional(),
  main: z.string(),
  probes: z.array(z.string()),
  sources: sentenceNumbersSchema,
  coverage: z.enum(["answered", "open", "unjudged"]),
  cites: sentenceNumbersSchema,
  /** A verified paraphrase, or null if no draft passed the checks. */
  expected: z.string().nullable(),
  followups: z.array(z.string()),
  withheld: z.int(),
  /** The prohibited topics of the questions counted in `withheld`. */
  withheldFor: z.array(z.string()),
});
export type QuestionSet = z.infer<typeof questionSetSchema>;

export const VERDICTS = ["shown", "unclear", "not-shown"] as const;
export const CONTRADICTION_TOPICS = ["dates", "titles", "numbers"] as const;
export const ESCALATIONS = ["unclear", "contradiction", "challenge", "budget", "unfinished"] as const;

const screeningSchema = z.object({
  rubricId: z.string(),
  suggests: z.boolean(),
  /** In rubric order. `precedents` holds the ids of the examples in the prompt. */
  criteria: z.array(
    partSchema.extend({
      criterion: z.string(),
      verdict: z.enum([...VERDICTS, "unjudged"]),
      cites: sentenceNumbersSchema,
      precedents: z.array(z.string()),
    }),
  ),
  contradictions: partSchema.extend({
    pairs: z.array(z.object({ about: z.enum(CONTRADICTION_TOPICS), cites: sentenceNumbersSchema })),
  }),
  brief: summarySchema,
  /** Null if the brief is empty. It has a sentence only if an objection passed the checks. */
  challenge: summarySchema.nullable(),
  suggestion: partSchema.extend({ step: z.enum(["advance", "hold", "decline"]).nullable() }).nullable(),
  escalations: z.array(z.enum(ESCALATIONS)),
});
export type Screening = z.infer<typeof screeningSchema>;

/** The stored output of the stages. It holds sentence numbers, which `buildResult` resolves to quotes. */
export const analysisSchema = z.object({
  thresholds: z.record(z.string(), z.number()),
  keywords: z.array(keywordsSchema),
  summary: z.object({ overall: summarySchema.nullable(), answers: z.array(summarySchema.nullable()) }),
  evidence: z.array(evidenceSchema),
  questions: z.array(questionSetSchema),
  screening: screeningSchema.optional(),
  /** The number of runs that have requested new drafts for rejected parts. Absent if it is 0. */
  redraftCount: z.int().optional(),
});
export type Analysis = z.infer<typeof analysisSchema>;
