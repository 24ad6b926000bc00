import { open } from "node:fs/promises";
import iconv from "iconv-lite";
import { UserError } from "#lib/platform/errors/user-error";
import { detectEncoding } from "./encoding.ts";
import { createTooLargeError, LIMITS } from "./limits.ts";

export interface Sheet {
  name: string;
  rows: string[][];
  isHidden?: boolean;
  /** Indexes, from 0. */
  hiddenRows?: number[];
  hiddenColumns?: number[];
}

export interface Table {
  /** Of a CSV or a web page. */
  encoding?: string;
  sheets: Sheet[];
}

const SAMPLE_BYTES = 2 ** 18;
const WEB_PAGE = /^\s*<(?:!doctype|!--|\?xml|html|head|meta|style|link|title|body|div|table)/i;
/** Excel's single-file web page and its XML Spreadsheet 2003. */
const OTHER_MARKUP = /^MIME-Version:|^\s*<[\s\S]*<(?:ss:)?Workbook\b/;

/** Detects the format from the file's content, not its extension. */
export async function readTable(path: string, chosenEncoding?: string): Promise<Table> {
  const throwUnreadable = (): never => {
    throw new UserError("fileUnreadable", { path });
  };
  await using file = await open(path).catch(throwUnreadable);
  if ((await file.stat()).size > LIMITS.fileBytes) throw createTooLargeError(LIMITS.fileBytes);
  const { buffer, bytesRead } = await file
    .read({ buffer: Buffer.alloc(SAMPLE_BYTES), position: 0 })
    .catch(throwUnreadable);
  const sample = buffer.subarray(0, bytesRead);
  const signature = sample.toString("hex", 0, 4);
  if (signature === "d0cf11e0") throw new UserError("oldOrEncryptedWorkbook");
  if (signature === "504b0304") return { sheets: await (await import("./read-xlsx.ts")).readXlsx(path) };
  const encoding = chosenEncoding ?? detectEncoding(sample);
  const opening = iconv.decode(sample.subarray(0, 2 ** 16), encoding);
  if (opening.slice(0, 100).split("\0").length > 3 || opening.startsWith("%PDF")) throw new UserError("notATable");
  if (OTHER_MARKUP.test(opening.slice(0, 2000))) throw new UserError("unreadableWebPage");
  const sheets = WEB_PAGE.test(opening)
    ? await (await import("./read-html.ts")).readHtml(path, encoding)
    : await (await import("./read-csv.ts")).readCsv(path, opening, encoding);
  return { encoding, sheets };
}
