import type { Span } from "#engines/essay/span";

const HIDDEN =
  /(?:[\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff\u3164\u115f\u1160\uffa0]|\udb40[\udc00-\udc7f])+/g;
const EMOJI_BEFORE = /[\p{Extended_Pictographic}\p{Emoji_Modifier}]\ufe0f?$/u;
const EMOJI_AFTER = /^\p{Extended_Pictographic}/u;
/** England's flag is a black flag followed by tags that spell "gbeng". */
const REGIONAL_FLAG = /^\u{1f3f4}[\u{e0030}-\u{e007a}]{4,6}\u{e007f}$/u;
const JOINING_SCRIPT = /[\u0590-\u0dff]$/;

/** Characters that a reader cannot see, except where an emoji or a script needs them. */
export function findInvisible(text: string): Span[] {
  return Array.from(text.matchAll(HIDDEN)).flatMap(({ 0: run, index: start }): Span[] => {
    const end = start + run.length;
    const before = text.slice(Math.max(0, start - 3), start);
    const isNeeded =
      (run === "\u200d" && EMOJI_BEFORE.test(before) && EMOJI_AFTER.test(text.slice(end, end + 2))) ||
      (/^[\u200c-\u200f]$/.test(run) && JOINING_SCRIPT.test(before)) ||
      REGIONAL_FLAG.test(before.slice(-2) + run);
    return isNeeded ? [] : [[start, end]];
  });
}
