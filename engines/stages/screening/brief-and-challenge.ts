import { z } from "zod";
import { LANGUAGE_NAMES } from "#engines/essay/language";
import { getSentenceNumbers, getSentencesByNumber } from "#engines/essay/sentence-numbers";
import { normalizeWhitespace } from "#engines/essay/terms";
import { checkClaim, checkLength } from "#engines/grounding/check-claim";
import { checkDisclosure } from "#engines/grounding/check-disclosure";
import { checkVoice } from "#engines/grounding/check-voice";
import { isCitable, sentenceNumberSchema } from "#engines/grounding/citations";
import { createRedraftGraph, getRetryTemperature } from "#engines/grounding/redraft-graph";
import type { ItemResult } from "#engines/model/batch-completer";
import type { Screening, Summary } from "#engines/result/analysis";
import type { StageContext } from "#engines/result/context";
import { createFallbackPart, createModelPart } from "#engines/result/part";
import { buildPartId } from "#engines/result/part-id";
import { escapeUntrustedText } from "#prompts/application";
import type { Prompt, RenderedPrompt } from "#prompts/prompt";
import { briefPrompt, challengePrompt, suggestPrompt } from "#prompts/screening";
import type { Criterion } from "./rubric.ts";

type Sentences = Summary["sentences"];

interface DraftSpec {
  /** The part kind, which is also the reply key. */
  kind: "brief" | "challenge";
  template: Pick<Prompt<string, "{{feedback}}">, "renderItem">;
  prompt: RenderedPrompt;
  schema: z.ZodType<Sentences>;
}

const sentenceSchema = z.object({ cites: z.array(sentenceNumberSchema).min(1).max(3), text: z.string() });
const getMaxLength = ({ essay, talent }: StageContext): number => 2 * talent.summaryLength[essay.language];

/** Drafts a brief or a challenge, with the grounding checks of a summary. */
const draftSentences = createRedraftGraph<DraftSpec, Sentences>({
  maxAttempts: 3,
  async draft(context, items, attempt) {
    const [
      {
        subject: { kind, template, prompt, schema },
        feedback,
      },
    ] = items as [(typeof items)[number]];
    const replies = await context.completeBatch({ prompt, temperature: getRetryTemperature(0.3, attempt), attempt }, [
      {
        key: kind,
        part: buildPartId(kind),
        line: template.renderItem({ feedback }),
        schema,
        maxReplyTokens: getMaxLength(context) + 100,
      },
    ]);
    const normalizeSentence = (sentence: Sentences[number]): Sentences[number] => ({
      text: normalizeWhitespace(sentence.text),
      cites: getSentenceNumbers(getSentencesByNumber(context.essay, sentence.cites).filter(isCitable)),
    });
    return replies.map((reply) =>
      reply.failureReason ? reply : { ...reply, value: reply.value.map(normalizeSentence) },
    );
  },
  check(context, _spec, sentences) {
    const fullText = sentences.map(({ text }) => text).join(" ");
    return [
      ...checkDisclosure(fullText),
      ...checkVoice(fullText),
      ...checkLength(fullText, getMaxLength(context)),
      ...sentences.flatMap(({ text, cites }) =>
        checkClaim(text, getSentencesByNumber(context.essay, cites), context.essay),
      ),
    ];
  },
  statement: ({ kind }, sentences) => (sentences.length ? { part: buildPartId(kind), sentences } : undefined),
});

async function writePart(context: StageContext, spec: DraftSpec): Promise<Summary> {
  const [result] = (await draftSentences(context, [spec])) as [Awaited<ReturnType<typeof draftSentences>>[number]];
  const { attempts, refusals, fallbackCause, provenance } = result;
  const id = buildPartId(spec.kind);
  const emptyContent = { sentences: [], attempts, refusals };
  // If every draft of an objection was rejected, the result is "no objection" rather than a fallback.
  if (fallbackCause === "attempts" && spec.kind === "challenge")
    return { ...createModelPart(id, provenance), ...emptyContent };
  if (result.fallbackCause) return createFallbackPart(id, result.fallbackCause, emptyContent, () => emptyContent);
  return { ...createModelPart(id, provenance), ...emptyContent, sentences: result.value };
}

const formatCriteria = (criteria: Criterion[]): string =>
  criteria
    .map(({ text, required }) => `- ${escapeUntrustedText(text)} (${required ? "required" : "preferred"})`)
    .join("\n");
const formatCitedSentences = (sentences: Sentences): string =>
  sentences.map(({ text, cites }) => `${escapeUntrustedText(text)} [${cites.join("][")}]`).join(" ");

export function writeBrief(context: StageContext, criteria: Criterion[]): Promise<Summary> {
  const prompt = briefPrompt.renderTask({
    language: LANGUAGE_NAMES[context.essay.language],
    criteria: formatCriteria(criteria),
    length: getMaxLength(context),
  });
  return writePart(context, {
    kind: "brief",
    template: briefPrompt,
    prompt,
    schema: z.array(sentenceSchema).min(1).max(3),
  });
}

export function writeChallenge(context: StageContext, criteria: Criterion[], brief: Summary): Promise<Summary> {
  const prompt = challengePrompt.renderTask({
    language: LANGUAGE_NAMES[context.essay.language],
    criteria: formatCriteria(criteria),
    brief: formatCitedSentences(brief.sentences),
  });
  return writePart(context, {
    kind: "challenge",
    template: challengePrompt,
    prompt,
    schema: z.array(sentenceSchema).max(1),
  });
}

export async function requestSuggestion(
  { completeBatch }: StageContext,
  criteria: Criterion[],
  screening: Pick<Screening, "criteria" | "contradictions" | "brief" | "challenge">,
): Promise<NonNullable<Screening["suggestion"]>> {
  const findings = [
    ...criteria.map((criterion, index) => `${formatCriteria([criterion])}: ${screening.criteria[index]?.verdict}`),
    `Contradictions: ${screening.contradictions.pairs.map(({ cites }) => `[${cites.join("] and [")}]`).join("; ") || "none"}`,
    `Brief: ${formatCitedSentences(screening.brief.sentences)}`,
    `Objection: ${formatCitedSentences(screening.challenge?.sentences ?? []) || "none"}`,
  ].join("\n");
  const [id, schema] = [buildPartId("suggestion"), z.enum(["advance", "hold", "decline"])];
  const [reply] = (await completeBatch({ prompt: suggestPrompt.renderTask({ findings }), temperature: 0, attempt: 1 }, [
    { key: "step", part: id, line: suggestPrompt.renderItem({}), schema, maxReplyTokens: 20 },
  ])) as [ItemResult<z.infer<typeof schema>>];
  return reply.failureReason
    ? createFallbackPart(id, reply.failureReason, { step: null }, () => ({ step: null }))
    : { ...createModelPart(id, reply.provenance), step: reply.value };
}
