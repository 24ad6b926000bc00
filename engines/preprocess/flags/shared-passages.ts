import type { Application } from "#engines/essay/revision";
import type { Span } from "#engines/essay/span";
import { FingerprintIndex, forEachFingerprint, getFoldingTable } from "./fingerprints.ts";
import { computeTextWeight, getLetterWeight } from "./weight.ts";

export interface SharedPassage {
  answer: number;
  span: Span;
  /** The index of one applicant who has it too. */
  other: number;
}

/** 60 Korean syllables or 150 Latin letters: longer than any greeting or stock phrase. */
const MIN_WEIGHT = 60;
/** The minimum number of distinct letters, so that identical padding does not count as copying. */
const MIN_DISTINCT_LETTERS = 12;
/** The minimum number of consecutive letters from a question that counts as quoting it. */
const QUOTATION = 16;
const WIDEST_GAP = 100;
const LOOK_BACK = 400;

interface Text {
  applicant: number;
  answer: number;
  question: string;
  text: string;
  passages: SharedPassage[];
}

/** Letters that two texts have in a row, with each one's offset in both. */
interface Run {
  letters: number[];
  here: number[];
  there: number[];
}

/** Returns each applicant's passages that also occur in another's text. Hash matches are confirmed by comparing letters. */
export function findSharedPassages(applications: Application[]): SharedPassage[][] {
  const byApplicant = applications.map(({ answers }, applicant) =>
    answers.map(({ question, text }, answer): Text => ({ applicant, answer, question, text, passages: [] })),
  );
  const texts = byApplicant.flat();
  const index = new FingerprintIndex(texts.reduce((sum, { text }) => sum + text.length, 0));
  const quotations = new Map<string, Set<number>>();

  for (const [number, own] of texts.entries()) {
    let [position, settled] = [0, 0];
    const compare = (otherNumber: number, offset: number): boolean => {
      const other = texts[otherNumber];
      if (!other || other.applicant === own.applicant) return false;
      const run = findCommonRun(own.text, position, other.text, offset, settled - LOOK_BACK);
      if (computeRunWeight(run.letters) < MIN_WEIGHT) return false;
      const questions = [...new Set([own.question, other.question])].map((text) => extractGrams(text, quotations));
      for (const [first, last] of findUnquoted(run.letters, questions)) {
        const letters = run.letters.slice(first, last + 1);
        if (computeRunWeight(letters) < MIN_WEIGHT || !isVaried(letters)) continue;
        recordPassage(own, [run.here[first] ?? 0, (run.here[last] ?? 0) + 1], other.applicant);
        recordPassage(other, [run.there[first] ?? 0, (run.there[last] ?? 0) + 1], own.applicant);
      }
      settled = (run.here.at(-1) ?? 0) + 1;
      return true;
    };
    // A passage found in a previous text is neither looked up nor indexed again, so thousands can share it cheaply.
    forEachFingerprint(own.text, (hash, offset) => {
      position = offset;
      if (offset >= settled && !index.some(hash, compare)) index.add(hash, number, offset);
    });
  }
  return byApplicant.map((answers) =>
    answers.flatMap(({ passages }) => passages.sort((a, b) => a.span[0] - b.span[0])),
  );
}

const computeRunWeight = (letters: number[]): number =>
  letters.reduce((sum, letter) => sum + getLetterWeight(letter), 0);

function isVaried(letters: number[]): boolean {
  const seen = new Set<number>();
  return letters.some((letter) => seen.add(letter).size >= MIN_DISTINCT_LETTERS);
}

function findCommonRun(own: string, from: number, other: string, otherFrom: number, floor: number): Run {
  const fold = getFoldingTable();
  const run: Run = { letters: [], here: [], there: [] };
  const extendMatch = (here: number, there: number, step: number): void => {
    for (let gap = 0; gap < WIDEST_GAP; gap++) {
      if (here < 0 || here < floor || there < 0 || here >= own.length || there >= other.length) return;
      const letter = fold[own.charCodeAt(here)] ?? 0;
      const otherLetter = fold[other.charCodeAt(there)] ?? 0;
      if (letter && otherLetter) {
        if (letter !== otherLetter) return;
        run.letters.push(letter);
        run.here.push(here);
        run.there.push(there);
        gap = 0;
      }
      if (!letter || otherLetter) here += step;
      if (!otherLetter || letter) there += step;
    }
  };
  extendMatch(from - 1, otherFrom - 1, -1);
  for (const list of Object.values(run)) list.reverse();
  extendMatch(from, otherFrom, 1);
  return run;
}

/** A collision here can only hide a few letters of a passage. */
function hashGram(letters: number[], start: number): number {
  let hash = 0;
  for (let at = start; at < start + QUOTATION; at++) hash = Math.imul(hash ^ (letters[at] ?? 0), 0x01000193);
  return hash >> 1;
}

function extractGrams(question: string, cache: Map<string, Set<number>>): Set<number> {
  const cached = cache.get(question);
  if (cached) return cached;
  const fold = getFoldingTable();
  const letters = Array.from(question, (character) => fold[character.charCodeAt(0)] ?? 0).filter(Boolean);
  const grams = new Set(letters.slice(QUOTATION - 1).map((_, start) => hashGram(letters, start)));
  if (cache.size >= 1000) cache.clear();
  cache.set(question, grams);
  return grams;
}

/** The first and last index of each range that quotes no question. */
function findUnquoted(letters: number[], questions: Set<number>[]): [number, number][] {
  const stretches: [number, number][] = [];
  let first = 0;
  for (let start = 0; start + QUOTATION <= letters.length; start++) {
    const hash = hashGram(letters, start);
    if (!questions.some((grams) => grams.has(hash))) continue;
    if (start > first) stretches.push([first, start - 1]);
    first = start + QUOTATION;
  }
  return [...stretches, [first, letters.length - 1]];
}

/** Adds only the part that is not yet recorded, so that a text's passages stay disjoint and `other` contains each in full. */
function recordPassage(text: Text, [start, end]: Span, other: number): void {
  text.passages = text.passages.filter(
    ({ span }) => span[0] < start || span[1] > end || span[1] - span[0] === end - start,
  );
  for (const { span } of text.passages) {
    if (span[0] <= start && start < span[1]) start = span[1];
    if (span[0] < end && end <= span[1]) end = span[0];
  }
  if (computeTextWeight(text.text.slice(start, end)) > 1)
    text.passages.push({ answer: text.answer, span: [start, end], other });
}
