import { measureEms } from "../rejoin.ts";
import { transformBox } from "./geometry.ts";
import type { Page } from "./page.ts";
import { pdfium, readString, readStruct, SLOTS } from "./pdfium.ts";
import { createPiece, type PagePiece } from "./pieces.ts";

const SUBTYPE = { freeText: 3, widget: 20 };
/** Combo box, list box and text field. */
const TEXT_FIELD_TYPES = [4, 5, 6];
/** Hidden and NoView. */
const UNDISPLAYED_FLAGS = 2 | 32;
const FONT_SIZE = 10;

/** What was typed into a form or on top of the page, which is not among the page's own text. */
export function readFormValues(page: Page, form: number): PagePiece[] {
  return Array.from({ length: pdfium.FPDFPage_GetAnnotCount(page.handle) }).flatMap((_, index) => {
    using resources = new DisposableStack();
    const annotation = resources.adopt(pdfium.FPDFPage_GetAnnot(page.handle, index), pdfium.FPDFPage_CloseAnnot);
    const text = readValue(annotation, form)
      .replace(/[\s\p{Cc}\p{Noncharacter_Code_Point}]+/gu, " ")
      .trim();
    if (!text || pdfium.FPDFAnnot_GetFlags(annotation) & UNDISPLAYED_FLAGS) return [];
    pdfium.FPDFAnnot_GetRect(annotation, SLOTS[0]);
    const [x1, y1, x2, y2] = readStruct();
    const { left, top, right, bottom } = transformBox(page.matrix, x1, y1, x2, y2);
    const isOnPage = right > 0 && bottom > 0 && left < page.width && top < page.height;
    if (!isOnPage || Math.min(right - left, bottom - top) < FONT_SIZE / 2) return [];
    const y = Math.min((top + bottom) / 2, top + FONT_SIZE * 1.5) + FONT_SIZE / 3;
    const end = Math.min(right, left + measureEms(text) * FONT_SIZE);
    return { ...createPiece(text, left, end, y, FONT_SIZE, Number.MAX_SAFE_INTEGER), hasMarker: true };
  });
}

function readValue(annotation: number, form: number): string {
  const readEntry = (key: string): string =>
    readString((buffer, byteCount) => pdfium.FPDFAnnot_GetStringValue(annotation, key, buffer, byteCount));
  const subtype = pdfium.FPDFAnnot_GetSubtype(annotation);
  if (subtype === SUBTYPE.freeText) return readEntry("Contents");
  if (subtype !== SUBTYPE.widget) return "";
  if (TEXT_FIELD_TYPES.includes(pdfium.FPDFAnnot_GetFormFieldType(form, annotation)))
    return readString((buffer, byteCount) => pdfium.FPDFAnnot_GetFormFieldValue(form, annotation, buffer, byteCount));
  // Merging PDFs often leaves a widget without its form.
  return readEntry("FT") === "Tx" ? readEntry("V") : "";
}
