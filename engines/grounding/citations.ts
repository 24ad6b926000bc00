import { z } from "zod";
import type { Essay, Sentence } from "#engines/essay/essay";
import { isCourtesy } from "#engines/essay/sentence-kind";
import { getSentencesByNumber } from "#engines/essay/sentence-numbers";
import { findDisclosure } from "#engines/policy/disclosures";
import { isInstruction } from "#engines/preprocess/flags/instruction";
import { createViolationIf, type Violation } from "./violation.ts";

const usable = new WeakMap<Sentence, boolean>();

/** Whether a finding may cite `sentence`. It must contain no protected trait and no instruction to a model. */
export function isCitable(sentence: Sentence): boolean {
  return usable.getOrInsertComputed(sentence, ({ text }) => !findDisclosure(text) && !isInstruction(text));
}

/** A heading, a pledge or a greeting is not an experience. */
export const isExperience = (sentence: Sentence): boolean =>
  sentence.kind === "statement" && !isCourtesy(sentence.text) && isCitable(sentence);

/** The minimum constrains the server's grammar. Parsing does not enforce it: `getSentencesByNumber` drops invalid numbers. */
export const sentenceNumberSchema = z.int().meta({ minimum: 1 });

/** Returns a violation if every number is out of range, so that such a reply is not treated as an empty result. */
export function checkCitations(essay: Essay, numbers: number[]): Violation[] {
  return createViolationIf(
    numbers.length && !getSentencesByNumber(essay, numbers).length,
    "uncited",
    `Sentences run from 1 to ${essay.sentences.length}.`,
  );
}
