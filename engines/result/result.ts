import { z } from "zod";
import type { Essay, View } from "#engines/essay/essay";
import { languageSchema } from "#engines/essay/language";
import { answerKindSchema } from "#engines/essay/revision";
import { getSentencesByNumber } from "#engines/essay/sentence-numbers";
import { type Flag, flagSchema } from "#engines/preprocess/flags/flag";
import { type Analysis, analysisSchema, type Summary } from "./analysis.ts";
import { pickReadingFields } from "./stages.ts";

const quoteSchema = z.object({
  sentence: z.int(),
  answer: z.int(),
  span: z.tuple([z.int(), z.int()]),
  quote: z.string(),
});

const applicationSchema = z.object({
  id: z.string(),
  role: z.string(),
  revision: z.string(),
  view: z.enum(["stored", "masked"]),
  language: languageSchema,
  answers: z.array(z.object({ kind: answerKindSchema, question: z.string(), text: z.string() })),
  sentences: z.array(
    z.object({
      index: z.int(),
      answer: z.int(),
      start: z.int(),
      end: z.int(),
      kind: z.enum(["statement", "heading", "pledge"]),
    }),
  ),
});
export type NumberedApplication = z.infer<typeof applicationSchema>;

/** The published format: docs/results.md. */
export const resultSchema = z.object({
  schemaVersion: z.literal(1),
  offsetUnit: z.literal("utf16"),
  ...applicationSchema.shape,
  flags: z.array(flagSchema),
  ...analysisSchema.omit({ screening: true, redraftCount: true }).shape,
  evidence: z.array(
    analysisSchema.shape.evidence.element.omit({ sentences: true }).extend({ quotes: z.array(quoteSchema) }),
  ),
});
export type Result = z.infer<typeof resultSchema>;

export function toNumberedApplication(id: string, essay: Essay<View>): NumberedApplication {
  const { role, revision, view, language } = essay;
  return {
    id,
    role,
    revision,
    view,
    language,
    answers: essay.answers.map(({ kind, question, text }) => ({ kind, question, text })),
    sentences: essay.sentences.map(({ index, answer, start, end, kind }) => ({ index, answer, start, end, kind })),
  };
}

/** Builds the published result. Every quote is sliced from `essay`, which must be a view that the reader may see. */
export function buildResult(id: string, essay: Essay<View>, analysis: Analysis, flags: Flag[] = []): Result {
  const requoteExtract = (summary: Summary | null): Summary | null => {
    if (summary?.origin !== "extract") return summary;
    const sentences = getSentencesByNumber(
      essay,
      summary.sentences.flatMap((sentence) => sentence.cites),
    );
    return { ...summary, sentences: sentences.map(({ text, index }) => ({ text, cites: [index] })) };
  };
  return {
    schemaVersion: 1,
    offsetUnit: "utf16",
    ...toNumberedApplication(id, essay),
    flags,
    thresholds: analysis.thresholds,
    ...pickReadingFields(analysis),
    summary: {
      overall: requoteExtract(analysis.summary.overall),
      answers: analysis.summary.answers.map(requoteExtract),
    },
    evidence: analysis.evidence.map(({ sentences, ...part }) => ({
      ...part,
      quotes: getSentencesByNumber(essay, sentences).map(({ index, answer, start, end, text }) => ({
        sentence: index,
        answer,
        span: [start, end],
        quote: text,
      })),
    })),
  };
}
