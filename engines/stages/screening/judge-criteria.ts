import { z } from "zod";
import { getSentenceNumbers, getSentencesByNumber } from "#engines/essay/sentence-numbers";
import { isExperience, sentenceNumberSchema } from "#engines/grounding/citations";
import { type Screening, VERDICTS } from "#engines/result/analysis";
import type { StageContext } from "#engines/result/context";
import { createFallbackPart, createModelPart } from "#engines/result/part";
import { buildPartId } from "#engines/result/part-id";
import { escapeUntrustedText } from "#prompts/application";
import { criteriaPrompt } from "#prompts/screening";
import { formatPrecedentReference, type Precedent } from "./precedents.ts";
import type { Criterion } from "./rubric.ts";
import { findSentencesByTermOverlap } from "./term-overlap.ts";

const schema = z.object({ cites: z.array(sentenceNumberSchema).max(3), verdict: z.enum(VERDICTS) });

export async function judgeCriteria(
  { essay, completeBatch }: StageContext,
  criteria: Criterion[],
  precedents: Precedent[],
): Promise<Screening["criteria"]> {
  const getPrecedents = ({ id }: Criterion): Precedent[] => precedents.filter(({ criterion }) => criterion === id);
  // An example has no sentence number, so it cannot be cited.
  const byReference = Object.fromEntries(
    precedents.map((precedent) => [
      formatPrecedentReference(precedent),
      `Example judged ${precedent.verdict}: “${escapeUntrustedText(precedent.text)}”`,
    ]),
  );
  const replies = await completeBatch(
    { prompt: criteriaPrompt.renderTask({}), temperature: 0, attempt: 1, byReference },
    criteria.map((criterion) => ({
      part: buildPartId("criterion", criterion.id),
      line: criteriaPrompt.renderItem({
        criterion: escapeUntrustedText(criterion.text),
        examples: getPrecedents(criterion).map(formatPrecedentReference).join(" "),
      }),
      schema,
      maxReplyTokens: 40,
    })),
  );
  return replies.map((reply, index) => {
    const criterion = criteria[index] as Criterion;
    const id = buildPartId("criterion", criterion.id);
    const references = {
      criterion: criterion.id,
      precedents: getPrecedents(criterion).map((precedent) => precedent.id),
    };
    if (reply.failureReason) {
      const unjudged = { ...references, verdict: "unjudged" as const, cites: [] as number[] };
      return createFallbackPart(id, reply.failureReason, unjudged, () => ({
        ...unjudged,
        cites: getSentenceNumbers(findSentencesByTermOverlap(essay, criterion.text)),
      }));
    }
    const cites = getSentenceNumbers(getSentencesByNumber(essay, reply.value.cites).filter(isExperience));
    const verdict = reply.value.verdict === "shown" && !cites.length ? "unclear" : reply.value.verdict;
    return { ...createModelPart(id, reply.provenance), ...references, verdict, cites };
  });
}
