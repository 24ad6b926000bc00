import { UserError } from "#lib/platform/errors/user-error";
import { checkCharacters } from "../limits.ts";
import type { Color } from "../visibility.ts";
import { type Box, type Matrix, transformBox, transformPoint } from "./geometry.ts";
import type { Page } from "./page.ts";
import { pdfium, readSlots, readStruct, SLOTS } from "./pdfium.ts";

export interface TextStyle {
  font: number;
  size: number;
  /** The direction of writing, in degrees clockwise. */
  angle: number;
  color: Color;
  /** From 0 to 1. It is 0 in the invisible render mode too. */
  opacity: number;
  /** Set for replacement text (`/ActualText`), whose positions PDFium gives in the coordinates of the enclosing form. */
  formMatrix: Matrix | undefined;
}

/** `left`, `right` and the baseline `y` are in a frame that is rotated by `style.angle`. */
export interface Glyph {
  text: string;
  left: number;
  right: number;
  y: number;
  /** The outline's bounds on the page. */
  ink: Box;
  style: TextStyle;
  /** False where the font is not embedded and PDFium has no substitute, as for Korean. */
  isRenderable: boolean;
  isUnmapped: boolean;
  isBeforeSpace: boolean;
}

/** In ems. Replacement text has the bounds of its outlines, and no advance width. */
const SIDE_BEARING = 0.06;
type Position = Pick<Glyph, "left" | "right" | "y" | "ink">;

/** In characters. */
const MAX_LINE_LENGTH = 100;
/** In ems from the end of the glyph before it, which letter spacing adds to. */
const MAX_SPACE_OFFSET = 1.2;
/** Different icons on one page. */
const MAX_ICON_COUNT = 20;
const RENDER_MODE = { stroke: 1, invisible: 3 };
/** U+0001 is the space of some fonts that Chromium embeds. */
const isSpace = (text: string): boolean => text === "\u0001" || /^\s$/.test(text);
const UNREADABLE = /[\p{Cc}\p{Co}\p{Noncharacter_Code_Point}\ufffd]/u;
/** Word draws its bullets with private characters of a symbol font. */
const PRIVATE_BULLET = /[\uf0a7\uf0b7\uf0d8\uf0fc\uf06c\uf06e\uf09f]/;

/** A page's characters in drawing order. Throws `documentGarbled` if its fonts do not say which they are. */
export function readGlyphs(page: Page): Glyph[] {
  using resources = new DisposableStack();
  const textPage = resources.adopt(pdfium.FPDFText_LoadPage(page.handle), pdfium.FPDFText_ClosePage);
  const count = pdfium.FPDFText_CountChars(textPage);
  const styles = new Map<number, TextStyle>();
  const glyphs: Glyph[] = [];
  for (let index = 0; index < count; index++) {
    if (pdfium.FPDFText_IsGenerated(textPage, index)) continue;
    const codePoint = pdfium.FPDFText_IsHyphen(textPage, index) ? 0x2d : pdfium.FPDFText_GetUnicode(textPage, index);
    const text = codePoint > 0x10ffff ? "\ufffd" : String.fromCodePoint(codePoint);

    const object = pdfium.FPDFText_GetTextObject(textPage, index);
    const style = styles.getOrInsertComputed(object, () => readStyle(page, textPage, index, object));
    const position = readPosition(page, textPage, index, style);
    if (isSpace(text)) {
      markSpace(glyphs, position);
      continue;
    }
    glyphs.push({
      // A soft hyphen that is drawn is a hyphen: many fonts map both to one glyph.
      text: text.replace("\u00ad", "-").replace(PRIVATE_BULLET, "•"),
      ...position,
      style,
      isRenderable: Boolean(pdfium.FPDFFont_GetIsEmbedded(style.font)) || isSubstituted(style.font, codePoint),
      isUnmapped: pdfium.FPDFText_HasUnicodeMapError(textPage, index) === 1,
      isBeforeSpace: false,
    });
    checkCharacters(glyphs.length);
  }
  correctSizes(glyphs);
  return dropUnreadable(glyphs);
}

/** Word processors may draw a line's Hangul first and its spaces afterwards, so a space is placed by its position. */
function markSpace(glyphs: Glyph[], space: Position): void {
  const before = glyphs
    .slice(-MAX_LINE_LENGTH)
    .findLast(({ left, y, style }) => left < space.left && Math.abs(y - space.y) < style.size / 2);
  if (before && space.left - before.right < before.style.size * MAX_SPACE_OFFSET) before.isBeforeSpace = true;
}

function isSubstituted(font: number, codePoint: number): boolean {
  return codePoint < 0x80 && pdfium.FPDFFont_GetGlyphPath(font, codePoint, 1) !== 0;
}

function readStyle(page: Page, textPage: number, index: number, object: number): TextStyle {
  pdfium.FPDFText_GetMatrix(textPage, index, SLOTS[0]);
  const [a, b, c, d] = readStruct();
  const fontSize = pdfium.FPDFText_GetFontSize(textPage, index);
  const [[x1, y1], [x2, y2]] = [
    transformPoint(page.matrix, 0, 0),
    transformPoint(page.matrix, a * fontSize, b * fontSize),
  ];
  const mode = pdfium.FPDFTextObj_GetTextRenderMode(object);
  const getColor = mode === RENDER_MODE.stroke ? pdfium.FPDFText_GetStrokeColor : pdfium.FPDFText_GetFillColor;
  getColor(textPage, index, ...SLOTS);
  const [red, green, blue, alpha] = readSlots("i32");
  return {
    font: pdfium.FPDFTextObj_GetFont(object),
    size: Math.abs((fontSize * (a * d - b * c)) / Math.hypot(a, b)) || 0.01,
    // In steps of 10, so that the lines of a skewed scan count as level.
    angle: (Math.round((Math.atan2(y2 - y1, x2 - x1) * 18) / Math.PI) * 10 + 360) % 360,
    color: (red << 16) | (green << 8) | blue,
    opacity: mode === RENDER_MODE.invisible ? 0 : alpha / 255,
    formMatrix: hasActualText(object) ? page.textObjects.get(object) : undefined,
  };
}

function hasActualText(object: number): boolean {
  for (let index = 0; index < pdfium.FPDFPageObj_CountMarks(object); index++)
    if (pdfium.FPDFPageObjMark_GetParamValueType(pdfium.FPDFPageObj_GetMark(object, index), "ActualText")) return true;
  return false;
}

function readPosition(page: Page, textPage: number, index: number, { angle, size, formMatrix }: TextStyle): Position {
  pdfium.FPDFText_GetCharBox(textPage, index, ...SLOTS);
  const [inkLeft, inkRight, inkBottom, inkTop] = readSlots("double");
  pdfium.FPDFText_GetCharOrigin(textPage, index, SLOTS[0], SLOTS[1]);
  const [originX, originY] = readSlots("double");
  pdfium.FPDFText_GetLooseCharBox(textPage, index, SLOTS[0]);
  const [x1, y1, x2, y2] = readStruct();
  const matrix = formMatrix ?? page.matrix;
  const advance = transformBox(matrix, x1, y1, x2, y2);
  const ink = transformBox(matrix, inkLeft, inkTop, inkRight, inkBottom);
  const [x, y] = transformPoint(matrix, originX, originY);
  const bearing = formMatrix ? size * SIDE_BEARING : 0;
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  const [horizontal, vertical] = [
    [advance.left * cos, advance.right * cos],
    [advance.top * sin, advance.bottom * sin],
  ];
  return {
    left: Math.min(...horizontal) + Math.min(...vertical) - bearing,
    right: Math.max(...horizontal) + Math.max(...vertical) + bearing,
    y: y * cos - x * sin,
    // A font that is not embedded may have no outlines.
    ink: ink.bottom > ink.top ? ink : { ...advance, top: y - size * 0.7, bottom: y },
  };
}

/** A Type 3 font has a scale of its own, so its nominal size can be far below the height of its glyphs. */
function correctSizes(glyphs: Glyph[]): void {
  for (const group of Map.groupBy(glyphs, ({ style }) => `${style.font} ${style.size}`).values()) {
    const height = group.reduce((most, { ink }) => Math.max(most, ink.bottom - ink.top), 0);
    for (const { style } of group) if (style.size * 3 < height) style.size = height;
  }
}

/** A few unreadable characters are icons. More mean that the page's text cannot be trusted. */
function dropUnreadable(glyphs: Glyph[]): Glyph[] {
  // For an unmapped character PDFium gives its code, which is ASCII in old TeX fonts and arbitrary in a font subset.
  const unmapped = glyphs.filter(({ isUnmapped }) => isUnmapped);
  const isAscii =
    unmapped.length > 50 && unmapped.filter(({ text }) => /[aeiou]/.test(text)).length * 5 > unmapped.length;
  const readable = glyphs.filter(({ text, isUnmapped }, index) => {
    const isReadable = (isAscii || !isUnmapped) && !UNREADABLE.test(text);
    const previous = glyphs[index - 1];
    if (!isReadable && previous) previous.isBeforeSpace = true;
    return isReadable;
  });
  const retained = new Set(readable);
  const dropped = glyphs.filter((glyph) => !retained.has(glyph)).map(({ text }) => text);
  const isVaried = new Set(dropped).size > MAX_ICON_COUNT && dropped.length * 20 > glyphs.length;
  if (isVaried || dropped.length > readable.length + 3) throw new UserError("documentGarbled");
  return readable;
}
