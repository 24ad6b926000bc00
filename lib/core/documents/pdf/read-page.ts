import { readFormValues } from "./form-values.ts";
import { getBounds } from "./geometry.ts";
import { readGlyphs } from "./glyphs.ts";
import { findGrids, hasGridBorder } from "./grids.ts";
import { findVisibleWords, hasInk, isOcrWord } from "./hidden-words.ts";
import { formatRegion } from "./layout.ts";
import type { Bitmap, Page } from "./page.ts";
import { buildPieces, type PagePiece } from "./pieces.ts";
import { collapseTable } from "./tables.ts";
import { type BorderTest, buildWords, type Word } from "./words.ts";

export interface PageText {
  /** With `WRAP` markers. */
  text: string;
  hiddenText: string;
  isUnread: boolean;
}

/** A scanner's stamp, a caption or a running head is shorter than this, in characters. */
const MAX_CAPTION_LENGTH = 100;
/** A page with more paths than this and no text has its letters drawn as outlines. */
const MIN_OUTLINE_COUNT = 100;
const PAGE_NUMBER = /^(?:- ?\d{1,2} ?-|(?:page )?\d{1,2}(?: ?(?:\/|of) ?\d{1,2})?)$/i;

const countCharacters = (items: { text: string }[]): number => items.reduce((sum, { text }) => sum + text.length, 0);

export function readPage(page: Page, form: number): PageText {
  const glyphs = readGlyphs(page);
  const formValues = readFormValues(page, form);
  const isPicture = (length: number): boolean =>
    length < MAX_CAPTION_LENGTH &&
    (page.imageCoverage > (length ? 0.3 : 0.1) || (!length && page.pathCount > MIN_OUTLINE_COUNT));
  if (!glyphs.length && !formValues.length) return { text: "", hiddenText: "", isUnread: isPicture(0) };

  const renderings = { page: page.render({ withText: true }), background: page.render({ withText: false }) };
  const { background } = renderings;
  const grids = findGrids(background);
  const hasBorder: BorderTest = (left, right, y) => hasGridBorder(grids, left, right, y);
  const words = buildWords(glyphs, hasBorder);
  const visible = findVisibleWords(words, renderings);
  const isScan = isPicture(countCharacters([...visible, ...formValues]));
  const { shown = [], hidden = [] } = Object.groupBy(words, (word) =>
    visible.has(word) || (isScan && isOcrWord(word, background)) ? "shown" : "hidden",
  );

  const { level = [], rotated = [] } = Object.groupBy(shown, ({ style }) => (style.angle ? "rotated" : "level"));
  const pieces = buildPieces(level, hasBorder).map((piece) => ({
    ...piece,
    hasMarker: !isScan && hasMarker(piece, background),
  }));
  const body = grids
    .reduce(collapseTable, [...pieces, ...formValues])
    .filter(({ text, y }) => !(y > page.height * 0.92 && PAGE_NUMBER.test(text)));
  const { left } = getBounds(body);
  const texts = [
    formatRegion(body, { left, right: page.width - Math.min(left, page.width / 6), isCell: false }),
    ...Map.groupBy(rotated, ({ style }) => style.angle)
      .values()
      .map(layOutRotated),
  ];
  return {
    text: texts.filter(Boolean).join("\n\n"),
    hiddenText: joinHiddenWords(hidden, shown),
    isUnread: isScan && shown.every((word) => visible.has(word) && word.style.opacity > 0),
  };
}

function layOutRotated(words: Word[]): string {
  return formatRegion(
    buildPieces(words, () => false),
    { left: -Infinity, right: Infinity, isCell: false },
  );
}

/** Browsers draw a list's bullets as shapes. Unlike a border, a bullet does not reach the top of the line. */
function hasMarker({ left, y, size }: PagePiece, background: Bitmap): boolean {
  const margin = { left: left - size * 1.5, right: left - size * 0.1 };
  return (
    hasInk({ ...margin, top: y - size * 0.5, bottom: y - size * 0.15 }, background) &&
    !hasInk({ ...margin, top: y - size, bottom: y - size * 0.9 }, background)
  );
}

/** In drawing order. A copy of a visible word in the same position, such as its shadow, hides nothing. */
function joinHiddenWords(hidden: Word[], shown: Word[]): string {
  const getKey = ({ text, y }: Word, offset: number): string => `${Math.round(y / 3) + offset} ${text}`;
  const shownKeys = new Set(
    hidden.length ? shown.flatMap((word) => [-1, 0, 1].map((offset) => getKey(word, offset))) : [],
  );
  const isCopy = (word: Word): boolean => shownKeys.has(getKey(word, 0));
  if (hidden.every(isCopy)) return "";
  return hidden
    .map((word, index) => {
      const previous = hidden[index - 1];
      if (!previous) return word.text;
      if (Math.abs(word.y - previous.y) > word.style.size / 2) return `\n${word.text}`;
      return previous.isBeforeSpace || word.left - previous.right > word.style.size / 10 ? ` ${word.text}` : word.text;
    })
    .join("");
}
