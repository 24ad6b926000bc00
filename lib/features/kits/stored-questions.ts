import { z } from "zod";
import type { TextMasker } from "#engines/masking/masker";
import { restoreEditedText } from "#lib/core/applicants/restore-edited-text";
import { citeSchema } from "#lib/core/applicants/scorecard";
import { createUserTextSchema } from "#lib/platform/db/text";
import { KIT_LIMITS } from "./limits.ts";

const questionTextSchema = createUserTextSchema(KIT_LIMITS.textLength).trim().min(1);
export const kitQuestionSchema = z.object({
  key: z.string().max(80),
  main: questionTextSchema,
  probes: z.array(questionTextSchema).max(KIT_LIMITS.probeCount),
  cites: z.array(citeSchema).max(10),
});
export type KitQuestion = z.infer<typeof kitQuestionSchema>;

/** `typed` is what a masked reader submitted. They get it back unchanged, because a mask would confirm a guessed name. */
const storedQuestionSchema = kitQuestionSchema.extend({
  typed: kitQuestionSchema.pick({ main: true, probes: true }).extend({ readerId: z.string() }).optional(),
});
type StoredQuestion = z.infer<typeof storedQuestionSchema>;

interface KitView {
  readerId: string;
  maskText: TextMasker;
}

export const parseStoredQuestions = (json: unknown): StoredQuestion[] =>
  z.array(storedQuestionSchema).parse(json ?? []);

export const listQuestionTexts = ({ main, probes }: Pick<KitQuestion, "main" | "probes">): string[] => [
  main,
  ...probes,
];

export function toVisibleQuestion({ typed, ...question }: StoredQuestion, view: KitView): KitQuestion {
  if (typed && typed.readerId === view.readerId) return { ...question, main: typed.main, probes: typed.probes };
  return { ...question, main: view.maskText(question.main), probes: question.probes.map(view.maskText) };
}

const hasSameTexts = (first: KitQuestion, second: KitQuestion): boolean =>
  JSON.stringify(listQuestionTexts(first)) === JSON.stringify(listQuestionTexts(second));

/** Returns the stored form of `edited`, with its masked spans restored from `previous`. */
export function toStoredQuestion(
  edited: KitQuestion,
  previous: StoredQuestion | undefined,
  view: KitView,
): StoredQuestion {
  const visible = previous && toVisibleQuestion(previous, view);
  if (visible && hasSameTexts(visible, edited)) return { ...previous, cites: edited.cites };
  const shownTexts = visible ? listQuestionTexts(visible) : [];
  const originals = (previous ? listQuestionTexts(previous) : []).map((stored, index) => ({
    stored,
    shown: shownTexts[index] as string,
  }));
  const restoreText = (text: string): string => restoreEditedText(text, originals, view.maskText);
  const restored = { ...edited, main: restoreText(edited.main), probes: edited.probes.map(restoreText) };
  if (hasSameTexts(toVisibleQuestion(restored, view), edited)) return restored;
  return { ...restored, typed: { readerId: view.readerId, main: edited.main, probes: edited.probes } };
}
