import { isUtf8 } from "node:buffer";
import { open, readFile, stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import iconv from "iconv-lite";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { normalizeText } from "#engines/essay/normalize-text";
import { DOCUMENT_LIMITS } from "#lib/core/documents/limits";
import { createTooLargeError } from "#lib/core/intake/limits";
import { UserError } from "#lib/platform/errors/user-error";
import { CV_LIMITS } from "./request.ts";

export interface Upload {
  name: string;
  path: string;
}

export interface CvFile {
  /** Includes the directories of a ZIP entry. */
  name: string;
  /** Throws a `UserError` that applies only to this file. */
  load(): Promise<Uint8Array>;
}

/** Directory entries, and metadata files created by an operating system or Word. */
const SYSTEM_FILE = /(?:^|\/)(?:__MACOSX\/|\._|~\$|(?:\.DS_Store|Thumbs\.db|desktop\.ini)$)|\/$/i;
/** Entries that identify a ZIP-based document, such as DOCX or HWPX. */
const PACKAGE_PART = /^(?:\[Content_Types\]\.xml|mimetype|Contents\/content\.hpf)$/;

/**
 * Returns the entries of a ZIP, or else the upload itself. Nothing is extracted to disk. `disposables` closes the ZIP.
 */
export async function unpackUpload(
  { name: uploadName, path }: Upload,
  disposables: DisposableStack,
): Promise<CvFile[]> {
  const name = normalizeText(uploadName);
  const { size } = await stat(path);
  const singleFile = { name, load: () => loadWithinSizeLimit(size, () => readFile(path)) };
  if (!(await hasZipSignature(path))) return [singleFile];
  try {
    const zip = await yauzl.openPromise(path, { autoClose: false, decodeStrings: false });
    disposables.defer(() => zip.close());
    const files: CvFile[] = [];
    let bytes = 0;
    // macOS adds metadata entries for each file.
    if (zip.entryCount > CV_LIMITS.files * 4) throw new UserError("cvTooMany", { limit: CV_LIMITS.files });
    for await (const entry of zip.eachEntry()) {
      const entryName = decodeEntryName(entry);
      if (PACKAGE_PART.test(entryName)) return [singleFile];
      if (SYSTEM_FILE.test(entryName)) continue;
      files.push({
        name: entryName,
        load: () => loadWithinSizeLimit(entry.uncompressedSize, () => unzipEntry(zip, entry)),
      });
      bytes += entry.uncompressedSize;
    }
    if (bytes > CV_LIMITS.unzippedBytes)
      throw new UserError("documentUnzipsTooLarge", { megabytes: CV_LIMITS.unzippedBytes / 1e6 });
    if (!files.length) throw new UserError("cvEmptyZip");
    return files;
  } catch (error) {
    throw error instanceof UserError ? error : new UserError("documentDamaged");
  }
}

/** Whether the name of any entry of the ZIP at `path` matches `pattern`. */
export async function hasZipEntry(path: string, pattern: RegExp): Promise<boolean> {
  const zip = await yauzl.openPromise(path, { autoClose: false, decodeStrings: false });
  try {
    for await (const entry of zip.eachEntry()) if (pattern.test(decodeEntryName(entry))) return true;
    return false;
  } finally {
    zip.close();
  }
}

export async function hasZipSignature(path: string): Promise<boolean> {
  await using file = await open(path);
  const { buffer: signature } = await file.read(Buffer.alloc(4), 0, 4);
  return ["504b0304", "504b0506"].includes(signature.toString("hex"));
}

/** Decodes UTF-8 or CP949: macOS writes UTF-8 without setting the flag, and Korean Windows writes CP949. */
function decodeEntryName({ fileNameRaw, extraFields }: Entry): string {
  const UTF8_FLAG = 0x800;
  const utf8Name = yauzl.getFileNameLowLevel(UTF8_FLAG, fileNameRaw, extraFields, false);
  const name = isUtf8(fileNameRaw) || !utf8Name.includes("\ufffd") ? utf8Name : iconv.decode(fileNameRaw, "cp949");
  return normalizeText(name).replaceAll("\\", "/");
}

async function loadWithinSizeLimit(bytes: number, load: () => Promise<Uint8Array>): Promise<Uint8Array> {
  if (bytes > DOCUMENT_LIMITS.bytes) throw createTooLargeError(DOCUMENT_LIMITS.bytes);
  return load();
}

async function unzipEntry(zip: ZipFile, entry: Entry): Promise<Uint8Array> {
  if (entry.isEncrypted()) throw new UserError("documentEncrypted");
  if (!entry.canDecodeFileData()) throw new UserError("cvZipMethod");
  // The stream fails if an entry exceeds its declared size.
  const bytes = await zip
    .openReadStreamPromise(entry)
    .then(buffer)
    .catch(() => undefined);
  if (!bytes || crc32(bytes) !== entry.crc32) throw new UserError("documentDamaged");
  return bytes;
}
