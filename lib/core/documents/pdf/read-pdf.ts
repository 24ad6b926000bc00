import { UserError } from "#lib/platform/errors/user-error";
import type { DocumentText } from "../document-text.ts";
import { checkCharacters, DOCUMENT_LIMITS } from "../limits.ts";
import { canContinue, MIN_PARAGRAPH_WIDTH, measureEms } from "../rejoin.ts";
import { hasUnfinishedSentence, resolveWraps, WRAP } from "../wrap.ts";
import { checkStreams } from "./check-streams.ts";
import { Page } from "./page.ts";
import { allocateMemory, getHeap, pdfium } from "./pdfium.ts";
import { type PageText, readPage } from "./read-page.ts";

/** `FPDF_ERR_PASSWORD` and `FPDF_ERR_SECURITY`. */
const ENCRYPTION_ERRORS = [4, 5];

export function readPdf(bytes: Buffer): DocumentText {
  // PDFium would read what is left of a file that was cut short.
  if (!bytes.subarray(-4096).includes("%%EOF")) throw new UserError("documentDamaged");
  const pages = readPages(bytes);
  const unreadPages = pages.flatMap(({ isUnread }, index) => (isUnread ? index + 1 : []));
  if (unreadPages.length && pages.every(({ isUnread, text }) => isUnread || !text))
    throw new UserError("documentPicture");
  return {
    text: resolveWraps(pages.reduce((text, page) => joinPages(text, page.text), "")),
    hiddenText: pages.map(({ hiddenText }) => hiddenText).join("\n"),
    unreadPages,
  };
}

function readPages(bytes: Buffer): PageText[] {
  using resources = new DisposableStack();
  const pointer = allocateMemory(bytes.length, resources);
  getHeap().set(bytes, pointer);
  const document = resources.adopt(pdfium.FPDF_LoadMemDocument(pointer, bytes.length, ""), pdfium.FPDF_CloseDocument);
  if (!document)
    throw new UserError(
      ENCRYPTION_ERRORS.includes(pdfium.FPDF_GetLastError()) ? "documentEncrypted" : "documentDamaged",
    );
  const pageCount = pdfium.FPDF_GetPageCount(document);
  if (pageCount > DOCUMENT_LIMITS.pages) throw new UserError("documentTooManyPages", { limit: DOCUMENT_LIMITS.pages });
  // A file that only restricts printing or copying opens with no password, and its streams are encrypted.
  if (pdfium.FPDF_GetSecurityHandlerRevision(document) < 0) checkStreams(bytes);
  const formInfo = resources.adopt(pdfium.PDFiumExt_OpenFormFillInfo(), pdfium.PDFiumExt_CloseFormFillInfo);
  const form = resources.adopt(
    pdfium.PDFiumExt_InitFormFillEnvironment(document, formInfo),
    pdfium.PDFiumExt_ExitFormFillEnvironment,
  );
  let characterCount = 0;
  return Array.from({ length: pageCount }, (_, index) => {
    using page = new Page(document, index);
    const content = readPage(page, form);
    characterCount += content.text.length + content.hiddenText.length;
    checkCharacters(characterCount);
    return content;
  });
}

/** A paragraph may run on to the next page. */
function joinPages(text: string, nextPage: string): string {
  if (!text || !nextPage) return text + nextPage;
  const [line, next] = [text.slice(text.lastIndexOf("\n") + 1), nextPage.split("\n", 1)[0] as string];
  const isWrapped =
    measureEms(line) > MIN_PARAGRAPH_WIDTH * 2 && canContinue(line, next) && hasUnfinishedSentence(line, next);
  return text + (isWrapped ? WRAP.tight : "\n") + nextPage;
}
