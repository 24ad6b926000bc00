import { MIN_CONTRAST, MIN_FONT_SIZE, measureContrast } from "../visibility.ts";
import { type Box, overlaps } from "./geometry.ts";
import type { Glyph } from "./glyphs.ts";
import { type Bitmap, listPixels } from "./page.ts";
import type { Word } from "./words.ts";

/** A page as it is displayed, and without its text. Where the two are equal, no text can be seen. */
export interface Renderings {
  page: Bitmap;
  background: Bitmap;
}

/** Anti-aliasing weakens a thin stroke, so the threshold for a rendered glyph is below `MIN_CONTRAST`. */
const MIN_PIXEL_CHANGE = MIN_CONTRAST / 2;
/** In points per character. */
const MIN_ADVANCE = 0.7;

const isTrueForMost = <Item>(items: Item[], predicate: (item: Item) => boolean): boolean =>
  items.filter(predicate).length * 2 >= items.length;

/** The words that a person sees: not tiny, transparent, covered, clipped, off the page or in the background's colour. */
export function findVisibleWords(words: Word[], renderings: Renderings): Set<Word> {
  const { background } = renderings;
  const candidates = words.filter((word) => word.style.opacity > 0 && isLegibleSize(word));
  const hasContrast = ({ ink, style }: Glyph): boolean =>
    isTrueForMost(
      listPixels(background, ink),
      (index) => measureContrast(style.color, background.pixels[index] as number) * style.opacity >= MIN_CONTRAST,
    );
  const isDrawn = (glyph: Glyph): boolean =>
    glyph.isRenderable ? hasChangedPixels(glyph.ink, renderings, MIN_PIXEL_CHANGE) : isOnPage(glyph.ink, background);
  const { contrasting = [], faint = [] } = Object.groupBy(
    candidates.filter(({ glyphs }) => isTrueForMost(glyphs, isDrawn)),
    ({ glyphs }) => (isTrueForMost(glyphs, hasContrast) ? "contrasting" : "faint"),
  );
  // A gradient or an outline shows whatever the fill colour is. The changed pixels must not be another word's.
  const decorated = faint.filter(
    (word) =>
      isTrueForMost(word.glyphs, ({ ink }) => hasChangedPixels(ink, renderings, MIN_CONTRAST * 2)) &&
      !contrasting.some((other) => overlaps(other.ink, word.ink)),
  );
  return new Set([...contrasting, ...decorated, ...words.filter((word) => isOverOutlines(word, background))]);
}

/** Design tools draw letters as shapes, with transparent text on top: ink along the word, and none above or below it. */
function isOverOutlines(word: Word, background: Bitmap): boolean {
  if (word.style.opacity || !isLegibleSize(word)) return false;
  const { ink, style } = word;
  const hasInkAt = (box: Box, y: number): boolean => hasInk({ ...box, top: y, bottom: y + 0.01 }, background);
  const margin = 1 + style.size / 20;
  return (
    isTrueForMost(word.glyphs, (glyph) => hasInkAt(glyph.ink, (glyph.ink.top + glyph.ink.bottom) / 2)) &&
    !hasInkAt(ink, ink.top - margin) &&
    !hasInkAt(ink, ink.bottom + margin)
  );
}

/** Whether a word on a scanned page is part of its OCR layer: transparent, or hidden behind the scan's own ink. */
export function isOcrWord(word: Word, background: Bitmap): boolean {
  return isLegibleSize(word) && isOnPage(word.ink, background) && (!word.style.opacity || hasInk(word.ink, background));
}

/** Whether `box` contains more than one flat colour. */
export function hasInk(box: Box, bitmap: Bitmap): boolean {
  const colors = listPixels(bitmap, box).map((index) => bitmap.pixels[index] as number);
  return colors.some((color) => measureContrast(color, colors[0] as number) >= MIN_CONTRAST);
}

function isLegibleSize({ style, left, right, glyphs }: Word): boolean {
  return style.size >= MIN_FONT_SIZE && (glyphs.length < 3 || (right - left) / glyphs.length >= MIN_ADVANCE);
}

function isOnPage({ left, top, right, bottom }: Box, { width, height, scale }: Bitmap): boolean {
  return right > 0 && bottom > 0 && left * scale < width && top * scale < height;
}

function hasChangedPixels(box: Box, { page, background }: Renderings, minChange: number): boolean {
  return listPixels(page, box).some(
    (index) => measureContrast(page.pixels[index] as number, background.pixels[index] as number) >= minChange,
  );
}
