import { getSentencesByNumber } from "#engines/essay/sentence-numbers";
import { checkClaim } from "#engines/grounding/check-claim";
import { type Statement, verifyStatements } from "#engines/grounding/verify";
import type { ViolationKind } from "#engines/grounding/violation";
import type { Call } from "#engines/model/journal";
import type { Analysis } from "#engines/result/analysis";
import type { StageContext } from "#engines/result/context";
import { isModelWritten, listDraftedParts } from "#engines/result/part";
import { buildSummaryId } from "#engines/result/part-id";
import type { ReadingStageName } from "#engines/result/stages";
import { requestCoverage } from "#engines/stages/questions/judge-coverage";
import { listScopes } from "#engines/stages/summary/scope";
import { scoreConsistency } from "./consistency.ts";
import { countParts } from "./count-parts.ts";
import type { MetricName } from "./metrics.ts";
import type { GroundTruth, LabelSubject } from "./outputs.ts";

/** A numerator and a denominator, so that ratios can be summed across applicants. */
export type Ratio = [number, number];
export type Measures = Partial<Record<MetricName, Ratio>>;

export interface LabelledOutput {
  part: string;
  subject: LabelSubject;
  truth: GroundTruth;
}

/** The violation kinds that count as fabrication. Style violations, such as length and tone, are excluded. */
const FABRICATIONS: ViolationKind[] = [
  "uncited",
  "number",
  "name",
  "wording",
  "negation",
  "plan-as-achievement",
  "team-as-own",
  "wrong-employer",
];

export const addRatios = (ratios: Ratio[]): Ratio => ratios.reduce(([a, b], [c, d]) => [a + c, b + d], [0, 0]);
export const toHitRatio = (hits: (boolean | number)[]): Ratio => addRatios(hits.map((hit) => [Number(hit), 1]));
const computeF1 = <T>(first: Set<T>, second: Set<T>): Ratio => [
  2 * first.intersection(second).size,
  first.size + second.size,
];

const listModelSummaries = ({ summary }: Analysis): Statement["sentences"][] =>
  [summary.overall, ...summary.answers].flatMap((part) => (part && isModelWritten(part) ? [part.sentences] : []));

/** Computes the metrics that need no model. `calls` are the calls that produced `analysis`. */
export function measureInCode(
  { essay, skipChecks }: StageContext,
  analysis: Analysis,
  calls: Call[],
  labels: LabelledOutput[],
): Measures {
  const { partCount, firstPassCount, fallbackCount, failedCount } = countParts(listDraftedParts(analysis));
  const expected = analysis.questions.flatMap(({ expected: text, cites }) => (text ? [[{ text, cites }]] : []));
  const isFabricated = ({ text, cites }: Statement["sentences"][number]): boolean =>
    checkClaim(text, getSentencesByNumber(essay, cites), essay).some(({ kind }) => FABRICATIONS.includes(kind));
  const toWordSet = (terms: unknown[]): Set<string> =>
    new Set(terms.flatMap((term) => String(term).toLowerCase().split(" ")));
  const measureAgreement = <P>(
    parts: P[],
    matchesSubject: (part: P, subject: LabelSubject) => boolean,
    getPredicted: (part: P) => unknown[],
  ): Ratio =>
    addRatios(
      labels.flatMap(({ subject, truth }) =>
        parts
          .filter((part) => matchesSubject(part, subject))
          .map((part) => computeF1(toWordSet(getPredicted(part)), toWordSet(truth as unknown[]))),
      ),
    );
  return {
    fabrication: toHitRatio(
      [...listModelSummaries(analysis), ...expected].map((sentences) => sentences.some(isFabricated)),
    ),
    firstPass: skipChecks ? undefined : [firstPassCount, partCount],
    fallback: [fallbackCount, partCount],
    failure: [failedCount, partCount],
    keywordAgreement: measureAgreement(
      analysis.keywords,
      ({ answer }, subject) => subject.kind === "keywords" && subject.answer === answer,
      ({ terms }) => terms,
    ),
    evidenceAgreement: measureAgreement(
      analysis.evidence,
      ({ competency }, subject) => subject.kind === "evidence" && subject.competency === competency,
      ({ sentences }) => sentences,
    ),
    calls: [calls.length, 1],
    promptTokens: [calls.reduce((sum, call) => sum + call.promptTokens, 0), 1],
    outputTokens: [calls.reduce((sum, call) => sum + call.outputTokens, 0), 1],
  };
}

/** Returns the part id and sentence number of each model-selected piece of evidence. */
export const listEvidencePairs = ({ evidence }: Analysis): Set<string> =>
  new Set(evidence.filter(isModelWritten).flatMap(({ id, sentences }) => sentences.map((number) => `${id} ${number}`)));

export const compareEvidence = (first: Analysis, second: Analysis): Ratio =>
  computeF1(listEvidencePairs(first), listEvidencePairs(second));

export async function measureWithJudge(judge: StageContext, analysis: Analysis): Promise<Measures> {
  const statements = listModelSummaries(analysis).flatMap((sentences) => sentences.map(({ text }) => text));
  return { consistency: toHitRatio(await scoreConsistency(judge, statements)) };
}

/**
 * Measures how often the configuration's verifier and coverage judge agree with `labels`. A missing verdict counts as
 * disagreement.
 */
export async function measureJudges(
  context: StageContext,
  labels: LabelledOutput[],
  stages: readonly ReadingStageName[],
): Promise<Measures> {
  const getAnswerIndex = (part: string): number | undefined =>
    listScopes(context.essay).find((scope) => buildSummaryId(scope.answer) === part)?.answer;
  const claims = labels.flatMap(({ part, subject, truth }) =>
    subject.kind === "claim" && !context.skipChecks
      ? [{ sentences: subject.sentences, answer: getAnswerIndex(part), truth }]
      : [],
  );
  const questions = labels.flatMap(({ subject, truth }) =>
    subject.kind === "coverage" && stages.includes("questions") ? [{ question: subject.question, truth }] : [],
  );
  const [verdicts, judgements] = [
    await verifyStatements(context, claims, 1),
    await requestCoverage(context, questions, 1),
  ];
  return {
    verifierAgreement: toHitRatio(
      verdicts.map((reply, index) => !reply.failureReason && !reply.value.length === claims[index]?.truth),
    ),
    coverageAgreement: toHitRatio(
      judgements.map((reply, index) => !reply.failureReason && reply.value.answered === questions[index]?.truth),
    ),
  };
}
