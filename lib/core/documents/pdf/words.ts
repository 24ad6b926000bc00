import { getBounds, splitRuns } from "./geometry.ts";
import type { Glyph, TextStyle } from "./glyphs.ts";

/** Adjacent glyphs of one style, in the frame of `Glyph`. */
export interface Word extends Omit<Glyph, "isRenderable" | "isUnmapped"> {
  glyphs: Glyph[];
  /** The index in drawing order. */
  order: number;
}

/** Whether a table's border runs between two positions on a line. */
export type BorderTest = (left: number, right: number, y: number) => boolean;

/** Gaps, in ems. */
export const SPACE_GAP = 0.15;
export const CELL_GAP = 1.2;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

export function buildWords(glyphs: Glyph[], hasBorder: BorderTest): Word[] {
  return splitRuns(glyphs, (glyph, previous) => {
    const gap = measureGap(glyph, previous);
    return (
      !isSameStyle(glyph.style, previous.style) ||
      Math.abs(glyph.y - previous.y) > glyph.style.size / 4 ||
      gap < -1.5 ||
      gap > CELL_GAP * (previous.isBeforeSpace ? 1.5 : 1) ||
      (gap > SPACE_GAP && hasBorder(previous.right, glyph.left, glyph.y))
    );
  })
    .flatMap(splitWords)
    .map((wordGlyphs, order) => {
      const { style, y } = wordGlyphs[0] as Glyph;
      return {
        text: wordGlyphs
          .map(({ text }) => text)
          .join("")
          .replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize("NFKC")),
        left: wordGlyphs.reduce((least, { left }) => Math.min(least, left), Infinity),
        right: wordGlyphs.reduce((most, { right }) => Math.max(most, right), -Infinity),
        y,
        ink: getBounds(wordGlyphs.map(({ ink }) => ink)),
        style,
        glyphs: wordGlyphs,
        isBeforeSpace: (wordGlyphs.at(-1) as Glyph).isBeforeSpace,
        order,
      };
    });
}

function measureGap(glyph: Glyph, previous: Glyph): number {
  const isReversed = RIGHT_TO_LEFT.test(glyph.text) && glyph.left < previous.left;
  return (isReversed ? previous.left - glyph.right : glyph.left - previous.right) / glyph.style.size;
}

const isSameStyle = (a: TextStyle, b: TextStyle): boolean =>
  a.angle === b.angle && a.color === b.color && a.opacity === b.opacity && Math.abs(a.size - b.size) < 0.1;

/** Splits at spaces, and at gaps wider than the run's own letter spacing, so that `N O R A` is one word. */
function splitWords(run: Glyph[]): Glyph[][] {
  const gaps = run.slice(1).map((glyph, index) => measureGap(glyph, run[index] as Glyph));
  const hasLetters = run.filter(({ text }) => /\p{L}/u.test(text)).length > 2;
  const isTypedSpacing = hasLetters && run.slice(0, -1).every(({ isBeforeSpace }) => isBeforeSpace);
  const letterGaps = gaps.filter((_, index) => isTypedSpacing || !run[index]?.isBeforeSpace).sort((a, b) => a - b);
  const spacing = run.length > 2 ? Math.max(0, letterGaps[Math.floor((letterGaps.length - 1) / 2)] ?? 0) : 0;
  return splitRuns(
    run,
    (glyph, previous) =>
      (previous.isBeforeSpace && !isTypedSpacing) || measureGap(glyph, previous) > spacing + SPACE_GAP,
  );
}
