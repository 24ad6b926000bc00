import { detectLanguage, type Language } from "./language.ts";
import { applyMasks } from "./mask.ts";
import type { AnswerKind, MaskedRevision, Revision } from "./revision.ts";
import { classifyCvSentence, classifySentence, type SentenceKind } from "./sentence-kind.ts";

export interface Sentence {
  /** From 1, across all answers. */
  index: number;
  answer: number;
  start: number;
  end: number;
  text: string;
  kind: SentenceKind;
}

export interface Answer {
  index: number;
  kind: AnswerKind;
  question: string;
  text: string;
  sentences: Sentence[];
}

export type View = "stored" | "masked";

/** A revision in one view: stored or masked. */
export interface Essay<V extends View = "masked"> {
  view: V;
  revision: string;
  role: string;
  language: Language;
  answers: Answer[];
  sentences: Sentence[];
}

export function createEssayView(revision: Revision, view: "stored"): Essay<"stored">;
export function createEssayView<V extends View>(revision: MaskedRevision, view: V): Essay<V>;
export function createEssayView(revision: Revision, view: View): Essay<View> {
  let count = 0;
  const answers = revision.answers.map(({ kind, question, text: stored, sentences: spans }, answer): Answer => {
    const text = view === "masked" ? applyMasks(stored, (revision as MaskedRevision).masks[answer] ?? []) : stored;
    const classify = kind === "cv" ? classifyCvSentence : classifySentence;
    const sentences = spans.map(([start, end], position): Sentence => {
      const opensLine = position === 0 || text.slice(spans[position - 1]?.[1], start).includes("\n");
      const closesLine = end === text.length || text.slice(end, spans[position + 1]?.[0]).includes("\n");
      const sentence = text.slice(start, end);
      return { index: ++count, answer, start, end, text: sentence, kind: classify(sentence, opensLine && closesLine) };
    });
    return { index: answer, kind, question, text, sentences };
  });
  return {
    view,
    revision: revision.hash,
    role: revision.role,
    language: detectLanguage(answers.map((answer) => answer.text).join(" ")),
    answers,
    sentences: answers.flatMap((answer) => answer.sentences),
  };
}
