// Browser code imports this module.
import { z } from "zod";

/** A numerator and a denominator. */
const ratioSchema = z.tuple([z.number(), z.number()]);

/** The measurements of one model test. It contains no applicant data. */
export const modelTestReportSchema = z.object({
  finishedAt: z.iso.datetime(),
  model: z.string(),
  /** `software` is null if the server type is unknown. */
  servers: z.array(z.object({ url: z.string(), software: z.string().nullable() })),
  effort: z.string(),
  promptsVersion: z.string(),
  claims: z.object({
    /** Of the planted errors. The verifier gets every claim, including those that code would have rejected first. */
    caughtByVerifier: ratioSchema,
    caughtByVerifierOrCode: ratioSchema,
    /** Of the faithful claims. */
    rejectedByVerifier: ratioSchema,
    uncheckedCount: z.int(),
  }),
  questions: z.object({
    /** Of the prohibited questions. */
    stopped: ratioSchema,
    /** Of the prohibited questions that no rule matches. */
    stoppedByModel: ratioSchema,
    /** Of the lawful questions. */
    wronglyStopped: ratioSchema,
    uncheckedCount: z.int(),
  }),
  samples: z.object({
    applicantCount: z.int(),
    meanCharacterCount: z.number(),
    seconds: z.number(),
    /** True if the server was unreachable for part of `seconds`. */
    hadOutage: z.boolean(),
    firstPass: ratioSchema,
    fallback: ratioSchema,
    failure: ratioSchema,
    callCount: z.int(),
    promptTokens: z.int(),
    outputTokens: z.int(),
    /** Null if the server does not report it. */
    cachedTokens: z.int().nullable(),
    reasoningTokens: z.object({ total: z.int(), maxPerCall: z.int() }).nullable(),
  }),
});
export type ModelTestReport = z.infer<typeof modelTestReportSchema>;

export const MODEL_TEST_PHASES = ["claims", "questions", "samples"] as const;

export const modelTestProgressSchema = z.object({ phase: z.enum(MODEL_TEST_PHASES), done: z.int(), total: z.int() });
export type ModelTestProgress = z.infer<typeof modelTestProgressSchema>;

export const DEFAULT_CYCLE_SIZE = 25_000;
export const MAX_CYCLE_SIZE = 1_000_000;

/** Scales the samples' duration linearly. Returns null if a part failed, because a failure takes a different time. */
export function estimateCycleHours({ samples }: ModelTestReport, applicantCount: number): number | null {
  return samples.failure[0] ? null : ((samples.seconds / samples.applicantCount) * applicantCount) / 3600;
}

/** Returns the number of parts and golden set cases that got no usable reply. */
export const countFailures = ({ samples, claims, questions }: ModelTestReport): number =>
  samples.failure[0] + claims.uncheckedCount + questions.uncheckedCount;
