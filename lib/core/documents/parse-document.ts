import { normalizeText } from "#engines/essay/normalize-text";
import { UserError } from "#lib/platform/errors/user-error";
import type { DocumentText } from "./document-text.ts";
import { checkCharacters } from "./limits.ts";
import { DOCX_BODY, readDocx } from "./office/read-docx.ts";
import { HWPX_SECTION, readHwpx } from "./office/read-hwpx.ts";
import { readPackage, selectParts } from "./office/read-package.ts";
import { readText } from "./read-text.ts";

const COMPOUND_FILE = "\xd0\xcf\x11\xe0";
const HWP_SIGNATURE = "HWP Document File";
const PICTURE = /^(?:\xff\xd8\xff|\x89PNG|GIF8|II\*\0|MM\0\*|RIFF....WEBP|....ftyphei)/s;
const ALPHANUMERIC = /[\p{L}\p{N}]/u;

export async function parseDocument(bytes: Buffer): Promise<DocumentText> {
  const content = await readByContent(bytes);
  const [text, hiddenText] = [cleanText(content.text), cleanText(content.hiddenText)];
  checkCharacters(text.length + hiddenText.length);
  const hasHiddenText = ALPHANUMERIC.test(hiddenText);
  if (!ALPHANUMERIC.test(text)) throw new UserError(hasHiddenText ? "documentAllHidden" : "documentEmpty");
  return { text, hiddenText: hasHiddenText ? hiddenText : "", unreadPages: content.unreadPages };
}

function cleanText(text: string): string {
  return normalizeText(text)
    .replace(/(?<![^\S\n])[^\S\n]+$/gm, "")
    .replace(/\n{3,}/g, "\n\n");
}

async function readByContent(bytes: Buffer): Promise<DocumentText> {
  const opening = bytes.toString("latin1", 0, 1024);
  if (opening.startsWith("PK\x03\x04")) return readZip(bytes);
  if (opening.startsWith(COMPOUND_FILE)) return readCompoundFile(bytes);
  // The PDF and HWP readers each compile WebAssembly, so they load on first use.
  if (/%PDF-\d/.test(opening)) return (await import("./pdf/read-pdf.ts")).readPdf(bytes);
  if (opening.startsWith(HWP_SIGNATURE)) throw new UserError("documentOldHwp");
  if (PICTURE.test(opening)) throw new UserError("documentPicture");
  if (/^\s*(?:\{\\rtf|<\?xml|<!doctype|<html)/i.test(opening)) throw new UserError("documentUnknown");
  return { text: readText(bytes), hiddenText: "", unreadPages: [] };
}

async function readZip(bytes: Buffer): Promise<DocumentText> {
  const parts = await readPackage(bytes);
  if (selectParts(parts, DOCX_BODY).length) return readDocx(parts);
  if (selectParts(parts, HWPX_SECTION).length) return readHwpx(parts);
  throw new UserError("documentUnknown");
}

/** HWP shares its container with .doc and with encrypted DOCX. The streams in it tell them apart. */
async function readCompoundFile(bytes: Buffer): Promise<DocumentText> {
  const headerOffset = bytes.indexOf(`${HWP_SIGNATURE}\0`);
  if (headerOffset >= 0) return readZip((await import("./office/convert-hwp.ts")).convertHwp(bytes, headerOffset));
  if (bytes.includes("EncryptedPackage", 0, "utf16le")) throw new UserError("documentEncrypted");
  throw new UserError(bytes.includes("WordDocument", 0, "utf16le") ? "documentOldWord" : "documentUnknown");
}
