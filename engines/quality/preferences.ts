import type { Essay } from "#engines/essay/essay";
import { getSentenceNumbers } from "#engines/essay/sentence-numbers";
import { splitSentences } from "#engines/essay/split-sentences";
import { computeTermOverlap, normalizeWhitespace } from "#engines/essay/terms";
import type { TextMasker } from "#engines/masking/masker";
import { renderSentPrompt } from "#engines/model/call-request";
import type { PartReply } from "#engines/model/part-replies";
import { buildSummaryId } from "#engines/result/part-id";
import { OPENINGS } from "#engines/stages/summary/graph";
import { listScopes } from "#engines/stages/summary/scope";
import { escapeUntrustedText } from "#prompts/application";
import { RULES } from "#prompts/prompt";

type ChatMessages = { role: "system" | "user" | "assistant"; content: string }[];

/** A preference pair in TRL's conversational format. */
export interface Preference {
  prompt: ChatMessages;
  chosen: ChatMessages;
  rejected: ChatMessages;
}

export interface MaskedSource {
  essay: Essay;
  /** Masks the task and replies, which may predate the current masks. */
  maskText: TextMasker;
}

const MAX_CITES = 2;

/**
 * Returns a pair whose `chosen` is the original reply with `correction` applied to one part, or undefined if that
 * changes nothing.
 */
export function buildPreference(
  { essay, maskText }: MaskedSource,
  { call, key, values }: PartReply,
  correction: unknown,
): Preference | undefined {
  const original = values[key];
  // Merge objects, because a summary reply can also contain keywords.
  const corrected = Array.isArray(correction) ? correction : { ...Object(original), ...Object(correction) };
  const serialize = (reply: object): string =>
    JSON.stringify(reply, (_key, value) => (typeof value === "string" ? maskText(value) : value));
  const [chosen, rejected] = [serialize({ ...values, [key]: corrected }), serialize(values)];
  if (chosen === rejected) return undefined;
  return {
    prompt: [
      { role: "system", content: RULES },
      { role: "user", content: renderSentPrompt(essay, { ...call.input, task: maskText(call.input.task) }) },
    ],
    chosen: [{ role: "assistant", content: chosen }],
    rejected: [{ role: "assistant", content: rejected }],
  };
}

/**
 * Converts a reader's `correction` to the summary reply format. A correction has no citations, so each sentence cites
 * the source sentences with the highest word overlap.
 */
export function toSummaryReply(essay: Essay, part: string, correction: string): object {
  const source = listScopes(essay).find((scope) => buildSummaryId(scope.answer) === part)?.sentences ?? [];
  const sentences = splitSentences(correction).map((span) => {
    const text = normalizeWhitespace(escapeUntrustedText(correction.slice(...span)));
    const computeOverlap = ({ text: sentence }: { text: string }): number => computeTermOverlap(text, sentence);
    const ranked = source.toSorted((a, b) => computeOverlap(b) - computeOverlap(a)).slice(0, MAX_CITES);
    const cited = ranked.filter(
      (sentence, rank) => !rank || computeOverlap(sentence) > computeOverlap(ranked[0] ?? sentence) / 2,
    );
    const opening = OPENINGS[essay.language].findLast((words) => text.startsWith(`${words} `)) ?? "";
    return { cites: getSentenceNumbers(cited).sort((a, b) => a - b), opening, rest: text.slice(opening.length).trim() };
  });
  return { sentences };
}
