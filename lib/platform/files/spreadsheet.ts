import { pipeline, Readable } from "node:stream";
import { stringify } from "csv-stringify";
import { ZipFile } from "yazl";
import type { Row } from "./row.ts";
import { FIXED_PARTS, renderSheet, SHEET_PATH } from "./workbook-parts.ts";

/** Streams `rows` as CSV, with formulas escaped and a BOM, without which Korean Excel decodes it as CP949. */
export function toCsv(rows: Iterable<Row> | AsyncIterable<Row>): Readable {
  const csv = stringify({ bom: true, record_delimiter: "windows", quoted_match: /\n/, escape_formulas: true });
  // The consumer receives any error from the returned stream.
  return pipeline(Readable.from(rows), csv, () => {});
}

/** Streams `rows` as XLSX. Strings are text cells, so that Excel reinterprets neither "=SUM(1)" nor "00412". */
export function toXlsx(rows: AsyncIterable<Row>): Readable {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  for (const [path, xml] of Object.entries(FIXED_PARTS)) zip.addBuffer(Buffer.from(xml), path);
  // yazl uses `pipe`, which propagates neither errors nor an early close.
  const sheet = Readable.from(renderSheet(rows), { objectMode: false }).on("error", (error) => output.destroy(error));
  zip.addReadStream(sheet, SHEET_PATH);
  zip.end();
  return output.on("close", () => sheet.destroy());
}
