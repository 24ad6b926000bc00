import { z } from "zod";
import { getSentenceNumbers, getSentencesByNumber } from "#engines/essay/sentence-numbers";
import { isExperience, sentenceNumberSchema } from "#engines/grounding/citations";
import { findQuantities } from "#engines/grounding/quantities";
import type { ItemResult } from "#engines/model/batch-completer";
import { CONTRADICTION_TOPICS, type Screening } from "#engines/result/analysis";
import type { StageContext } from "#engines/result/context";
import { createFallbackPart, createModelPart } from "#engines/result/part";
import { buildPartId } from "#engines/result/part-id";
import { contradictionsPrompt } from "#prompts/screening";

const PART_ID = buildPartId("contradictions");
const schema = z
  .array(z.object({ first: sentenceNumberSchema, second: sentenceNumberSchema, about: z.enum(CONTRADICTION_TOPICS) }))
  .max(3);

const DATE =
  /(?<!\d)(?:19|20)\d\d(?!\d)|\d ?[년월]|\b(?:years?|months?|january|february|march|april|june|july|august|september|october|november|december)\b/i;
const TOPIC_DETECTORS = {
  dates: (text: string): boolean => DATE.test(text),
  numbers: (text: string): boolean => findQuantities(text).length > 0,
  titles: (): boolean => true,
};

/**
 * Returns the model's pairs in which both sentences state an experience and, for a date or number contradiction,
 * contain a date or number.
 */
export async function findContradictions({ essay, completeBatch }: StageContext): Promise<Screening["contradictions"]> {
  const [reply] = (await completeBatch({ prompt: contradictionsPrompt.renderTask({}), temperature: 0, attempt: 1 }, [
    { key: "contradictions", part: PART_ID, line: contradictionsPrompt.renderItem({}), schema, maxReplyTokens: 120 },
  ])) as [ItemResult<z.infer<typeof schema>>];
  if (reply.failureReason)
    return createFallbackPart(PART_ID, reply.failureReason, { pairs: [] }, () => ({ pairs: [] }));
  const pairs = reply.value.flatMap(({ first, second, about }) => {
    const sentences = getSentencesByNumber(essay, [first, second]).filter(
      (sentence) => isExperience(sentence) && TOPIC_DETECTORS[about](sentence.text),
    );
    return sentences.length === 2 ? [{ about, cites: getSentenceNumbers(sentences) }] : [];
  });
  return {
    ...createModelPart(PART_ID, reply.provenance),
    pairs: [...new Map(pairs.map((pair) => [String(pair.cites), pair])).values()],
  };
}
