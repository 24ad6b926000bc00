import { UserError } from "#lib/platform/errors/user-error";
import type { DocumentText } from "../document-text.ts";
import { checkCharacters } from "../limits.ts";
import { CELL_BREAK } from "../table-row.ts";
import { type Color, MIN_CONTRAST, MIN_FONT_SIZE, measureContrast } from "../visibility.ts";

/** Undefined for a picture, a gradient or anything else with no single known colour. Text on it counts as visible. */
export type Background = Color | undefined;

/** In characters: less than this around a picture is its caption. */
const MAX_CAPTION_LENGTH = 20;

export function parseColor(value: string | undefined): Color | undefined {
  const [, hex] = /^#?([\da-f]{6})(?![\da-f])/i.exec(value ?? "") ?? [];
  return hex ? Number.parseInt(hex, 16) : undefined;
}

/** `fontSize` is in points. An undefined `color` is the automatic one, which contrasts with any background. */
export function isIllegible(fontSize: number, color: Color | undefined, background: Background): boolean {
  if (fontSize < MIN_FONT_SIZE) return true;
  return color !== undefined && background !== undefined && measureContrast(color, background) < MIN_CONTRAST;
}

/** A paragraph's text as lines, with tabs as cell breaks. */
export function formatParagraph(text: string, isListItem: boolean): string[] {
  const lines = text.split("\n").map((line) =>
    line
      .split("\t")
      .flatMap((part) => part.trim() || [])
      .join(CELL_BREAK)
      .replace(/^([•·▪■○-]|\d{1,2}[.)]) \| (?=[^|]+$)/, "$1 "),
  );
  return isListItem && lines[0] ? lines.with(0, `• ${lines[0]}`) : lines;
}

/** Gathers what a DOCX or HWPX holds outside its body's visible text. */
export class TextCollector {
  readonly headers = new Set<string>();
  readonly footers = new Set<string>();
  hasPicture = false;
  #hiddenText = "";
  #isAfterHiddenRun = false;
  #characterCount = 0;

  /** Returns what of a run's `text` is displayed. */
  filterRun(text: string, isHidden: boolean): string {
    if (!text.trim()) {
      if (this.#isAfterHiddenRun) this.#hiddenText += text;
      return text;
    }
    this.#characterCount += text.trim().length;
    checkCharacters(this.#characterCount);
    if (isHidden) this.#hiddenText += (this.#isAfterHiddenRun ? "" : "\n") + text;
    this.#isAfterHiddenRun = isHidden;
    return isHidden ? "" : text;
  }

  endParagraph(): void {
    this.#isAfterHiddenRun = false;
  }

  buildResult(bodyLines: string[]): DocumentText {
    const body = bodyLines.join("\n").trim();
    if (this.hasPicture && body.length < MAX_CAPTION_LENGTH) throw new UserError("documentPicture");
    const text = body && [...this.headers, body, ...this.footers].filter(Boolean).join("\n");
    return { text, hiddenText: this.#hiddenText, unreadPages: [] };
  }
}
