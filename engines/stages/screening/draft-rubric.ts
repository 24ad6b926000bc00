import { hash } from "node:crypto";
import { z } from "zod";
import type { Essay } from "#engines/essay/essay";
import { LANGUAGE_NAMES } from "#engines/essay/language";
import type { Revision } from "#engines/essay/revision";
import { getSentenceNumbers, getSentencesByNumber } from "#engines/essay/sentence-numbers";
import { splitDocument } from "#engines/essay/split-sentences";
import { computeTermOverlap } from "#engines/essay/terms";
import { checkFacts } from "#engines/grounding/check-claim";
import { sentenceNumberSchema } from "#engines/grounding/citations";
import { createRedraftGraph, getRetryTemperature } from "#engines/grounding/redraft-graph";
import { createViolationIf } from "#engines/grounding/violation";
import type { StageContext } from "#engines/result/context";
import { rubricPrompt } from "#prompts/screening";
import { extractCriteria } from "./extract-criteria.ts";
import { assignCriterionIds, type Criterion, MAX_CRITERIA } from "./rubric.ts";

type DraftCriterion = Omit<Criterion, "id">;

const schema = z
  .array(z.object({ cites: z.array(sentenceNumberSchema).min(1).max(3), text: z.string(), required: z.boolean() }))
  .min(1)
  .max(MAX_CRITERIA);
const MIN_SHARED_WORDS = 0.5;

function isGrounded(posting: Essay, { text, cites }: DraftCriterion): boolean {
  const source = getSentencesByNumber(posting, cites)
    .map((sentence) => sentence.text)
    .join(" ");
  return computeTermOverlap(text, source) >= MIN_SHARED_WORDS && !checkFacts(text, source).length;
}

const draftCriteria = createRedraftGraph<null, DraftCriterion[]>({
  maxAttempts: 2,
  draft: ({ essay, completeBatch }, items, attempt) =>
    completeBatch(
      {
        prompt: rubricPrompt.renderTask({ language: LANGUAGE_NAMES[essay.language] }),
        temperature: getRetryTemperature(0, attempt),
        attempt,
      },
      items.map(({ feedback }) => ({
        key: "criteria",
        line: rubricPrompt.renderItem({ feedback }),
        schema,
        maxReplyTokens: 2000,
      })),
    ),
  // One ungrounded criterion rejects the whole list, because dropping it could lose a requirement.
  check: ({ essay }, _subject, criteria) =>
    criteria.flatMap((criterion) =>
      createViolationIf(
        !isGrounded(essay, criterion),
        "wording",
        `The cited sentences do not state "${criterion.text}".`,
      ),
    ),
});

/** Wraps a job posting in a `Revision`. Each line is split into sentences independently. */
export function createPostingRevision(role: string, text: string): Revision {
  const answers = [{ kind: "essay" as const, question: "Job posting", text, sentences: splitDocument(text) }];
  return { hash: hash("sha256", text), role, answers };
}

/** Drafts criteria from the posting in `context.essay`. They still need the policy filter and a person's approval. */
export async function draftRubric(
  context: StageContext,
): Promise<{ origin: "model" | "extract"; criteria: Criterion[] }> {
  const [result] = await draftCriteria(context, [null]);
  if (!result || result.fallbackCause)
    return { origin: "extract", criteria: assignCriterionIds(extractCriteria(context.essay)) };
  const citedCriteria = result.value.map((criterion) => ({
    ...criterion,
    cites: getSentenceNumbers(getSentencesByNumber(context.essay, criterion.cites)),
  }));
  return { origin: "model", criteria: assignCriterionIds(citedCriteria) };
}
