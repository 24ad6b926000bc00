import { hash } from "node:crypto";
import { z } from "zod";
import type { KnownValue } from "./known-value.ts";
import type { Span } from "./span.ts";
import { splitDocument, splitSentences } from "./split-sentences.ts";

const spans = z.array(z.tuple([z.int(), z.int()]));

export const answerKindSchema = z.enum(["essay", "cv"]);
export type AnswerKind = z.infer<typeof answerKindSchema>;

/** Content of a CV's file that is excluded from its text. No engine reads it. */
export const omissionsSchema = z.object({ hiddenText: z.string(), unreadPages: z.array(z.int()) });
export type Omissions = z.infer<typeof omissionsSchema>;

/** A stored application. It is immutable, so every offset into it stays valid. */
export const revisionSchema = z.object({
  hash: z.string(),
  role: z.string(),
  answers: z.array(
    z.object({
      kind: answerKindSchema,
      question: z.string(),
      text: z.string(),
      sentences: spans,
      omissions: omissionsSchema.optional(),
    }),
  ),
});
export type Revision = z.infer<typeof revisionSchema>;

/** A revision with each answer's masked spans. They are derived data, and are not part of its hash. */
export interface MaskedRevision extends Revision {
  masks: Span[][];
}

/** Every string has been through `normalizeText`. */
export interface Application {
  id: string;
  /** The source gave no id, so `id` identifies nobody outside that source. */
  hasGeneratedId?: boolean;
  name: string;
  /** From the row's other columns. Used only for masking. */
  knownValues?: KnownValue[];
  company?: string;
  role: string;
  answers: { question: string; text: string }[];
  /** Separate from `answers`, because no comparison between applicants applies to it. */
  cv?: string;
  cvOmissions?: Omissions;
}

export function createRevision({
  role,
  answers: written,
  cv,
  cvOmissions,
}: Pick<Application, "role" | "answers" | "cv" | "cvOmissions">): Revision {
  const answers = written.map(({ question, text }) => ({
    kind: "essay" as const,
    question,
    text,
    sentences: splitSentences(text),
  }));
  return buildRevision(role, cv === undefined ? answers : [...answers, createCvAnswer(cv, cvOmissions)]);
}

/** The CV comes last, in place of any earlier one, so the essays keep their sentences' numbers. */
export function attachCv({ role, answers }: Revision, cv: string, omissions?: Omissions): Revision {
  // Parsing puts the keys in the order that the hash depends on.
  const essays = revisionSchema.shape.answers.parse(answers.filter(({ kind }) => kind === "essay"));
  return buildRevision(role, [...essays, createCvAnswer(cv, omissions)]);
}

function createCvAnswer(text: string, omissions?: Omissions): Revision["answers"][number] {
  return {
    kind: "cv",
    question: "CV",
    text,
    sentences: splitDocument(text),
    ...(omissions && { omissions: omissionsSchema.parse(omissions) }),
  };
}

function buildRevision(role: string, answers: Revision["answers"]): Revision {
  // Stored journals are keyed by hashes of this shape, in which each answer ends with a list of masks.
  const hashed = answers.map((answer) => ({ ...answer, masks: [] }));
  return { hash: hash("sha256", JSON.stringify([role, hashed])), role, answers };
}
