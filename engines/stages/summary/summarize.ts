import { getSentencesByNumber } from "#engines/essay/sentence-numbers";
import type { Analysis, Keywords, Summary } from "#engines/result/analysis";
import type { StageContext } from "#engines/result/context";
import { limitToSentences } from "#engines/result/limit-to-sentences";
import { createFallbackPart, createModelPart } from "#engines/result/part";
import { buildPartId, buildSummaryId, OVERALL_SUMMARY_ID } from "#engines/result/part-id";
import { extractKeywords } from "./extract-keywords.ts";
import { extractSummary } from "./extract-summary.ts";
import { draftSummaries } from "./graph.ts";
import { listScopes, type Scope } from "./scope.ts";

/** Parts of a previous analysis that are returned unchanged. */
export interface ReusedSummaries {
  summaries: Summary[];
  keywords: Keywords[];
}

export async function summarizeApplication(
  context: StageContext,
  reused: ReusedSummaries,
): Promise<Pick<Analysis, "keywords" | "summary">> {
  const { essay, talent } = context;
  const summaries = new Map<string, Summary>();
  const keywords = new Map<number, Keywords>();

  for (const result of await draftWithOverflowFallback(context, reused)) {
    const { subject: scope, attempts, refusals } = result;
    const { answer } = scope;
    const id = buildSummaryId(scope.answer);
    const summary = result.fallbackCause
      ? createFallbackPart(id, result.fallbackCause, { sentences: [] }, () => ({
          sentences: extractSummary(scope, talent.summaryLength[essay.language]).map(({ text, index }) => ({
            text,
            cites: [index],
          })),
        }))
      : { ...createModelPart(id, result.provenance), sentences: result.value.sentences };
    summaries.set(id, {
      ...summary,
      status: scope.sentences.length ? summary.status : "withheld",
      attempts,
      refusals,
    });

    if (answer === undefined) continue;
    const draftedKeywords = result.value?.keywords;
    const part = draftedKeywords
      ? {
          ...createModelPart(buildPartId("keywords", answer), draftedKeywords.provenance),
          terms: draftedKeywords.terms,
        }
      : createFallbackPart(buildPartId("keywords", answer), result.fallbackCause ?? "attempts", { terms: [] }, () => ({
          terms: extractKeywords(essay, answer),
        }));
    keywords.set(answer, { ...part, answer });
  }
  for (const part of reused.summaries) summaries.set(part.id, part);
  for (const part of reused.keywords) keywords.set(part.answer, part);

  const answers = essay.answers.map(({ index }) => summaries.get(buildSummaryId(index)) ?? null);
  return {
    keywords: [...keywords.values()].sort((a, b) => a.answer - b.answer),
    summary: { overall: summaries.get(OVERALL_SUMMARY_ID) ?? null, answers },
  };
}

async function draftWithOverflowFallback(
  context: StageContext,
  reused: ReusedSummaries,
): ReturnType<typeof draftSummaries> {
  const isReused = ({ answer }: Scope): boolean =>
    reused.summaries.some(({ id }) => id === buildSummaryId(answer)) &&
    (answer === undefined || reused.keywords.some((part) => part.answer === answer));
  const scopes = listScopes(context.essay).filter((scope) => !isReused(scope));
  const results = await draftSummaries(
    context,
    scopes.filter(({ sentences }) => sentences.length),
  );
  const withheld = scopes
    .filter(({ sentences }) => !sentences.length)
    .map((subject) => ({ subject, attempts: 0, refusals: [], fallbackCause: "policy" as const }));
  const overall = results.find(({ subject }) => subject.answer === undefined);
  // If the essay exceeds the context window, summarise only the sentences that the answer summaries cite.
  const cited = getSentencesByNumber(
    context.essay,
    [...reused.summaries, ...results.flatMap((result) => (result.fallbackCause ? [] : result.value))].flatMap(
      ({ sentences }) => sentences.flatMap(({ cites }) => cites),
    ),
  );
  if (overall?.fallbackCause === "too-long" && cited.length > 1)
    results.splice(-1, 1, ...(await draftSummaries(limitToSentences(context, cited), [{ sentences: cited }])));
  return [...results, ...withheld];
}
