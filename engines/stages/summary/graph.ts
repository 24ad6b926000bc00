import { z } from "zod";
import { LANGUAGE_NAMES, type Language } from "#engines/essay/language";
import { getSentenceNumbers, getSentencesByNumber } from "#engines/essay/sentence-numbers";
import { splitSentences } from "#engines/essay/split-sentences";
import { computeTermOverlap, normalizeWhitespace } from "#engines/essay/terms";
import { checkClaim, checkLength } from "#engines/grounding/check-claim";
import { checkDisclosure } from "#engines/grounding/check-disclosure";
import { checkVoice } from "#engines/grounding/check-voice";
import { sentenceNumberSchema } from "#engines/grounding/citations";
import { createRedraftGraph, type DraftItem, getRetryTemperature } from "#engines/grounding/redraft-graph";
import { createViolationIf, type Violation } from "#engines/grounding/violation";
import type { BatchItem, ItemResult, Provenance } from "#engines/model/batch-completer";
import type { StageContext } from "#engines/result/context";
import { buildSummaryId } from "#engines/result/part-id";
import { summaryPrompt } from "#prompts/summary";
import { filterOccurringTerms } from "./keywords.ts";
import { getTargetSentenceCount, type Scope } from "./scope.ts";

interface Draft {
  /** Keywords are requested in the draft's call, until a reply has some that occur in the answer. */
  keywords?: { terms: string[]; provenance: Provenance };
  sentences: { text: string; cites: number[] }[];
}

/** The allowed sentence openings. They force the third person and discourage verbatim copying. */
export const OPENINGS: Record<Language, string[]> = {
  ko: ["지원자는", "지원자의 팀은", "또한", "그 결과", "앞으로"],
  en: ["The applicant", "The applicant's team", "They", "As a result,"],
};
/** Matches an incomplete English sentence, or a Korean one without a final verb. */
const UNFINISHED =
  /\b(?:an?|the|of|and|or|to|with|as)\.$|[,:;]\.$|^[가-힣].*(?<!(?:[다음함됨]|[어아해세에]요)[”’"']?|\))\.$/;
const isOneSentence = (text: string): boolean => splitSentences(text).length === 1 && !UNFINISHED.test(text);

interface SummaryReply {
  keywords?: string[];
  sentences: { cites: number[]; opening: string; rest: string }[];
}

function joinSentence(opening: string, rest: string): string {
  const text = normalizeWhitespace(rest.replace(/ ?\[\d+(?:, ?\d+)*\]/g, ""));
  const sentence = text.toLowerCase().startsWith(opening.toLowerCase())
    ? opening + text.slice(opening.length)
    : `${opening} ${text}`;
  return /[.!?][”’"')]?$/.test(sentence) ? sentence : `${sentence}.`;
}

/** After this many attempts, each summary is drafted in its own call, which includes only its answer. */
const BATCHED_ATTEMPTS = 2;
/** Converts the character limit to a word limit, which models follow better. The values allow for the opening. */
const CHARACTERS_PER_WORD: Record<Language, number> = { ko: 6, en: 9 };
const keywordsSchema = z.array(z.string()).min(1).max(5);

function buildReplySchemas(
  language: Language,
  sentenceCount: number,
): Record<"plain" | "withKeywords", z.ZodType<SummaryReply>> {
  const sentence = z.object({
    cites: z.array(sentenceNumberSchema).min(1).max(3),
    opening: z.enum(OPENINGS[language]),
    rest: z.string(),
  });
  const sentences = z.array(sentence).length(sentenceCount);
  return { plain: z.object({ sentences }), withKeywords: z.object({ keywords: keywordsSchema, sentences }) };
}
const SCHEMAS = {
  ko: { one: buildReplySchemas("ko", 1), two: buildReplySchemas("ko", 2) },
  en: { one: buildReplySchemas("en", 1), two: buildReplySchemas("en", 2) },
};

function toBatchItem(
  { subject: scope, draft, feedback }: DraftItem<Scope, Draft>,
  length: number,
  language: Language,
): BatchItem<SummaryReply> {
  const schemas = SCHEMAS[language][getTargetSentenceCount(scope) === 1 ? "one" : "two"];
  const needsKeywords = scope.answer !== undefined && !draft?.value.keywords;
  return {
    key: scope.answer === undefined ? "overall" : `answer${scope.answer + 1}`,
    part: buildSummaryId(scope.answer),
    line: summaryPrompt.renderItem({
      scope: scope.answer === undefined ? "The whole application" : `Answer ${scope.answer + 1}`,
      first: scope.sentences[0]?.index ?? 0,
      last: scope.sentences.at(-1)?.index ?? 0,
      extras: `${getTargetSentenceCount(scope) === 1 ? ", in one sentence" : ""}${needsKeywords ? ", with keywords" : ""}`,
      feedback,
    }),
    schema: needsKeywords ? schemas.withKeywords : schemas.plain,
    maxReplyTokens: length + 100,
    answer: scope.answer,
  };
}

async function requestDrafts(
  { essay, talent, completeBatch }: StageContext,
  items: DraftItem<Scope, Draft>[],
  attempt: number,
): Promise<ItemResult<Draft>[]> {
  const length = talent.summaryLength[essay.language];
  const prompt = summaryPrompt.renderTask({
    language: LANGUAGE_NAMES[essay.language],
    length,
    words: Math.round(length / 2 / CHARACTERS_PER_WORD[essay.language]),
    ending: essay.language === "ko" ? '; it must be a full Korean clause whose verb ends in "다."' : "",
    openings: JSON.stringify(OPENINGS[essay.language]),
  });
  const replies = await completeBatch(
    { prompt, temperature: getRetryTemperature(0.3, attempt), attempt, unbatched: attempt > BATCHED_ATTEMPTS },
    items.map((item) => toBatchItem(item, length, essay.language)),
  );
  return replies.map((reply, index) => {
    if (reply.failureReason) return reply;
    const { subject: scope, draft: previousDraft } = items[index] as DraftItem<Scope, Draft>;
    const terms = filterOccurringTerms(reply.value.keywords ?? [], scope.sentences);
    const sentences = reply.value.sentences.map(({ opening, rest, cites }) => ({
      text: joinSentence(opening, rest),
      cites: getSentenceNumbers(
        getSentencesByNumber(essay, cites).filter((sentence) => scope.sentences.includes(sentence)),
      ),
    }));
    const keywords = terms.length ? { terms, provenance: reply.provenance } : previousDraft?.value.keywords;
    return { ...reply, value: { keywords, sentences } };
  });
}

function checkDraft({ essay, talent }: StageContext, _scope: Scope, { sentences }: Draft): Violation[] {
  const texts = sentences.map((sentence) => sentence.text);
  return [
    ...checkDisclosure(texts.join(" ")),
    ...checkLength(texts.join(" "), talent.summaryLength[essay.language]),
    ...createViolationIf(
      !texts.every(isOneSentence),
      "sentence-count",
      'Each "rest" must finish exactly one sentence.',
    ),
    ...checkVoice(texts.join(" ")),
    ...createViolationIf(
      computeTermOverlap(texts[1] ?? "", texts[0] ?? "") === 1,
      "duplicate",
      "The two sentences must say different things.",
    ),
    ...sentences.flatMap(({ text, cites }) => checkClaim(text, getSentencesByNumber(essay, cites), essay)),
  ];
}

export const draftSummaries = createRedraftGraph<Scope, Draft>({
  maxAttempts: 5,
  draft: requestDrafts,
  check: checkDraft,
  statement: (scope, { sentences }) => ({ answer: scope.answer, part: buildSummaryId(scope.answer), sentences }),
});
