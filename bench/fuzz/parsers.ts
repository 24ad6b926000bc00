import { deepEqual, equal, ok } from "node:assert/strict";
import { createEssayView } from "#engines/essay/essay";
import { findLengthLimit } from "#engines/essay/length-limit";
import { applyMasks } from "#engines/essay/mask";
import type { Application } from "#engines/essay/revision";
import type { Span } from "#engines/essay/span";
import { splitSentences } from "#engines/essay/split-sentences";
import { checkAgainstSource } from "#engines/grounding/check-claim";
import { findNewNames } from "#engines/grounding/names";
import { findNewNumbers } from "#engines/grounding/numbers";
import { findQuantities } from "#engines/grounding/quantities";
import { createMaskedRevision, createTextMasker } from "#engines/masking/masker";
import { findDisclosure } from "#engines/policy/disclosures";
import { findProhibitedTopic } from "#engines/policy/rules";
import { findMisaligned } from "#engines/preprocess/alignment/find-misaligned";
import { createPreprocessor } from "#engines/preprocess/preprocess-application";
import { extractKeywords } from "#engines/stages/summary/extract-keywords";
import { extractSummary } from "#engines/stages/summary/extract-summary";
import { parseDocument } from "#lib/core/documents/parse-document";
import { cleanCell } from "#lib/core/intake/clean-cell";
import { readSheets } from "#lib/core/intake/read-applications";
import { UserError } from "#lib/platform/errors/user-error";

const NAME = "한가람 (Nora Quill)";
const CLAIM = "지원자는 누리전자에서 Python으로 비용을 30% 줄이지 못했다.";
const HEADERS = ["ID", "이름", "직무", "문항", "답변", "문항1", "답변1", "Why us?", "No", ""];

const createApplication = (...texts: string[]): Application => ({
  id: "1",
  name: NAME,
  role: "",
  answers: texts.map((text) => ({ question: "경험을 적어 주십시오. (500자 이내)", text })),
});

function assertSpansCoverText(text: string, spans: Span[]): void {
  let previousEnd = 0;
  for (const [start, end] of spans) {
    ok(previousEnd <= start && start < end, "sentences are out of order");
    ok(text.slice(start, end).isWellFormed(), "a sentence splits a surrogate pair");
    equal(text.slice(previousEnd, start).trim(), "", "text is in no sentence");
    previousEnd = end;
  }
  equal(text.slice(previousEnd).trim(), "", "text is in no sentence");
}

function assertMasksPreserveLength(text: string, masks: Span[]): void {
  const masked = applyMasks(text, masks);
  ok(masked.length === text.length && masked.isWellFormed(), "masks change the length or split a surrogate pair");
}

/** Rejecting the input with a `UserError` is correct behaviour. Any other error is rethrown. */
async function ignoreUserError(read: () => unknown): Promise<void> {
  try {
    await read();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
}

/** Each receives the cleaned `text` and its `rawText`, and throws if an invariant is violated. */
export const PARSERS: Record<string, (text: string, rawText: string) => unknown> = {
  cells: (text, rawText) =>
    ok(cleanCell(rawText).isWellFormed() && !/[\0\r]/.test(text), "a cleaned cell has NUL, CR or a lone surrogate"),
  sentences: (text) => assertSpansCoverText(text, splitSentences(text)),
  masks(text) {
    const revision = createMaskedRevision(createApplication(text));
    assertMasksPreserveLength(text, revision.masks[0] ?? []);
    equal(createTextMasker(revision, { name: NAME })(text).length, text.length, "masks change typed text's length");
  },
  cvs(cv) {
    const revision = createMaskedRevision({ ...createApplication(), cv });
    for (const [index, { sentences }] of revision.answers.entries()) {
      assertSpansCoverText(cv, sentences);
      assertMasksPreserveLength(cv, revision.masks[index] ?? []);
    }
    createEssayView(revision, "masked");
  },
  documents: (_, rawText) => ignoreUserError(() => parseDocument(Buffer.from(rawText))),
  numbers(text) {
    for (const { value } of findQuantities(text)) ok(value >= 0, "a number has no value");
    deepEqual(findNewNumbers(text, text), [], "a text lacks its own numbers");
  },
  claims(text) {
    checkAgainstSource(CLAIM, text);
    checkAgainstSource(text, CLAIM);
    const prefix = text.slice(0, 500);
    deepEqual(findNewNames(prefix, prefix), [], "a text lacks its own names");
  },
  policy(text) {
    findProhibitedTopic(text);
    ok(text.includes(findDisclosure(text) ?? ""), "a disclosure is not in its text");
  },
  questions(question) {
    const { min = 0, max = Infinity } = findLengthLimit(question) ?? {};
    ok(min <= max, "a length limit has min > max");
    findMisaligned([{ ...createApplication(), answers: [CLAIM, NAME].map((text) => ({ question, text })) }]);
  },
  flags(text) {
    const { revision, flags } = createPreprocessor([createApplication(text), createApplication(text)], {
      blind: true,
      companies: ["가온"],
    })(1);
    const sentenceCount = revision.answers[0]?.sentences.length ?? 0;
    ok(
      flags.every(({ sentences }) => sentences.every((number) => number >= 1 && number <= sentenceCount)),
      "a flag cites a sentence number out of range",
    );
  },
  extracts(text) {
    const essay = createEssayView(createMaskedRevision(createApplication(text)), "masked");
    equal(extractSummary({ sentences: essay.sentences }, 200).length, Math.min(2, essay.sentences.length));
    for (const term of extractKeywords(essay, 0)) ok(text.includes(term), "a keyword is not in its answer");
  },
  async tables(text) {
    // Uses `text` as one cell, as a header, and split into ragged rows under headers chosen by a hash of its length.
    const headers = HEADERS.filter((_, column) => Math.imul(text.length, 0x9e37_79b9) & (1 << (column + 20)));
    const ragged = text.split("\n").map((line) => line.split(/[,|]/));
    const shapes = [
      [["답변"], [text]],
      [
        ["ID", text],
        ["1", CLAIM],
      ],
      [headers, ...ragged],
      ragged,
    ];
    for (const rows of shapes)
      await ignoreUserError(() => {
        const { applications, problems } = readSheets([{ name: "", rows }]);
        ok(applications.length || problems.length, "a table has neither applications nor problems");
        for (const { id, answers } of applications)
          ok(id && answers.every(({ question }) => question), "an applicant has no id, or an answer no question");
      });
  },
};
