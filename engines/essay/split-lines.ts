import { hasTrailingTitle } from "./english-ends.ts";
import { findSpans, type Span } from "./span.ts";

export const BULLET = /^(?:[-*+]\s|[•⁃·▪■□◆◇○▶►※✔①-⑳ㆍ]|\(?(?:\d{1,2}|[a-z가나다라마])(?:\.\)|[.)])\s|-(?=[가-힣]))/;
const CLOSED = /[.!?…:][\]"'”’)]*$/;
const KOREAN_CONNECTIVE = /(?:[을를은는의와과에며,]|[으]로|에서|하고|하여|[했었았]고|지만|위해|통해|대한|위한)$/;
const LIST_ENTRY = /^[a-z][a-z ,-]{0,23}$/;
const WRAP_WIDTH = 55;

export const findLines = (text: string): Span[] => findSpans(text, /\S(?:[^\n]*\S)?/g);

/** Returns the trimmed lines of `text`, with hard-wrapped lines joined. No sentence spans two of them. */
export function splitLines(text: string): Span[] {
  const lines: Span[] = [];
  let previous = "";
  let lastItem = 0;
  for (const [start, end] of findLines(text)) {
    const line = text.slice(start, end);
    const open = lines.at(-1);
    const adjacent = open && text.slice(open[1], start).split("\n").length === 2;
    const number = Number(/^\d{1,2}(?=\. )/.exec(line));
    // A number that neither starts nor continues a list may be the last word of a wrapped sentence.
    const item = BULLET.test(line) && (number <= 1 || number === lastItem + 1);
    if (adjacent && !item && isContinuation(previous, line)) open[1] = end;
    else {
      lines.push([start, end]);
      lastItem = number || lastItem;
    }
    previous = line;
  }
  return lines;
}

function isContinuation(previous: string, line: string): boolean {
  if (/^[[#=]|^-{3}/.test(line) || (/^[["“#]/.test(previous) && /[\]"”]$/.test(previous))) return false;
  if (/[가-힣][^A-Za-z]{0,3}$/.test(previous)) return previous.length > 15 && KOREAN_CONNECTIVE.test(previous);
  // A short lower-case line is a list item: prose has a capital letter or a period.
  if (LIST_ENTRY.test(previous) && LIST_ENTRY.test(line)) return false;
  if (/^[a-z]/.test(line) && !/^https?:/.test(line)) return true;
  return previous.length >= WRAP_WIDTH && (!CLOSED.test(previous) || hasTrailingTitle(previous));
}
