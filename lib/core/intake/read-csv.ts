import { createReadStream } from "node:fs";
import { PassThrough } from "node:stream";
import { pipeline } from "node:stream/promises";
import { CsvError, type Options, parse } from "csv-parse";
import { parse as parseText } from "csv-parse/sync";
import iconv from "iconv-lite";
import { UserError } from "#lib/platform/errors/user-error";
import { findHeaderRow } from "./header.ts";
import { findIdColumn } from "./id-header.ts";
import { checkExtent } from "./limits.ts";
import type { Sheet } from "./read-table.ts";

const DELIMITERS = [",", "\t", ";", "|"];
const FORMAT: Options = {
  relax_column_count: true,
  relax_quotes: true,
  max_record_size: 20_000_000,
  record_delimiter: ["\r\n", "\n", "\r"],
};

export async function readCsv(path: string, opening: string, encoding: string): Promise<Sheet[]> {
  const rows: string[][] = [];
  const delimiter = guessDelimiter(opening);
  try {
    await pipeline(
      createReadStream(path, { highWaterMark: 2 ** 20 }),
      // The parser reads UTF-8 itself.
      encoding === "utf-8" ? new PassThrough() : iconv.decodeStream(encoding),
      parse({ ...FORMAT, delimiter, bom: true }),
      async (records: AsyncIterable<string[]>) => {
        for await (const row of records) checkExtent(rows.push(row), row.length);
      },
    );
  } catch (error) {
    throw error instanceof CsvError ? new UserError("unclosedQuote", { row: Number(error.records) + 1 }) : error;
  }
  return [{ name: "", rows }];
}

/** Returns the delimiter that gives the widest header. Counting characters would fail, because essays contain many commas. */
function guessDelimiter(text: string): string {
  const widths = DELIMITERS.map((delimiter) => {
    const rows: string[][] = parseText(text, { ...FORMAT, delimiter, skip_records_with_error: true, to: 30 });
    const header = rows[findHeaderRow(rows)] ?? [];
    // An id column breaks a tie, such as between `ID;Score` and the decimal comma in `7;85,5`.
    return header.length + (findIdColumn(header) < 0 ? 0 : 0.5);
  });
  return DELIMITERS[widths.indexOf(Math.max(...widths))] as string;
}
