import { readFile, stat } from "node:fs/promises";
import { isCvHeading } from "#engines/essay/cv-headings";
import { DOCUMENT_LIMITS } from "#lib/core/documents/limits";
import { findHeaderRow } from "#lib/core/intake/header";
import { classifyHeader } from "#lib/core/intake/header-kind";
import { isQuestionLike } from "#lib/core/intake/header-phrasing";
import { readTable } from "#lib/core/intake/read-table";
import { hasZipEntry, hasZipSignature } from "#lib/features/imports/cv/unpack";

const TABLE_EXTENSION = /\.(?:[ct]sv|xls[xmb]?|ods)$/i;
const DOCUMENT_EXTENSION = /\.(?:pdf|docx?|hwpx?|rtf|zip|png|jpe?g)$/i;
const DOCUMENT_SIGNATURE = /^(?:%PDF-|HWP Document File|\{\\rtf|\xff\xd8\xff|\x89PNG)/;
const COMPOUND_FILE_SIGNATURE = "\xd0\xcf\x11\xe0";

/** Classifies `path` by content. Plain text is a table if it has a table's extension or columns under a header. */
export async function detectFileKind(path: string): Promise<"table" | "cvs"> {
  const stats = await stat(path).catch(() => undefined);
  // The table reader reports a missing file.
  if (!stats?.isFile()) return "table";
  const kindByExtension = DOCUMENT_EXTENSION.test(path) ? "cvs" : "table";
  if (await hasZipSignature(path))
    return hasZipEntry(path, /^xl\//).then(
      (isWorkbook) => (isWorkbook ? "table" : "cvs"),
      () => kindByExtension,
    );
  if (stats.size > DOCUMENT_LIMITS.bytes) return kindByExtension;
  const bytes = await readFile(path);
  const signature = bytes.toString("latin1", 0, 20);
  if (signature.startsWith(COMPOUND_FILE_SIGNATURE))
    return bytes.includes("HWP Document File") || bytes.includes("WordDocument", 0, "utf16le")
      ? "cvs"
      : kindByExtension;
  if (DOCUMENT_SIGNATURE.test(signature)) return "cvs";
  if (TABLE_EXTENSION.test(path)) return "table";
  const table = await readTable(path).catch(() => undefined);
  return hasColumns(table?.sheets[0]?.rows ?? []) ? "table" : "cvs";
}

function hasColumns(rows: string[][]): boolean {
  const [header = [], ...records] = rows.slice(findHeaderRow(rows)).filter((row) => row.some(Boolean));
  if (!records.length || !header.some((cell) => classifyHeader(cell) || isQuestionLike(cell))) return false;
  const isAligned = records.filter((row) => row.length === header.length).length >= records.length * 0.8;
  // `Name<TAB>Jane Doe` above `Skills<TAB>SQL` is a form, with its labels in the first column.
  const isForm = records.some(([first = ""]) => /\p{L}/u.test(first) && (isCvHeading(first) || classifyHeader(first)));
  return isAligned && !isForm;
}
