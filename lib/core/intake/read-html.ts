import { createReadStream } from "node:fs";
import { Parser } from "htmlparser2";
import iconv from "iconv-lite";
import { UserError } from "#lib/platform/errors/user-error";
import { checkExtent, LIMITS } from "./limits.ts";
import type { Sheet } from "./read-table.ts";

const MAX_DEPTH = 500;
const LINE_ENDING_TAGS = /^(?:p|div|li|h[1-6])$/;

/** A table being read. `spans` counts, for each column, the rows that a merged cell still covers. */
interface OpenTable {
  rows: string[][];
  spans: number[];
  cell?: { text: string; columnSpan: number; rowSpan: number };
}

function closeCell(table: OpenTable): void {
  const [row, cell] = [table.rows.at(-1), table.cell];
  table.cell = undefined;
  if (!row || !cell) return;
  while ((table.spans[row.length] ?? 0) > 0) row.push("");
  for (let offset = 0; offset < cell.columnSpan; offset++) {
    table.spans[row.length] = cell.rowSpan;
    row.push(
      offset
        ? ""
        : cell.text
            .replace(/ {2,}/g, " ")
            .replace(/ ?\n ?/g, "\n")
            .trim(),
    );
  }
  checkExtent(table.rows.length, row.length);
}

/** Many hiring systems export a web page with the extension .xls. Each of its tables is a sheet. */
export async function readHtml(path: string, encoding: string): Promise<Sheet[]> {
  const finished: string[][][] = [];
  const openTables: OpenTable[] = [];
  let depth = 0;
  const appendText = (text: string): void => {
    const cell = openTables.at(-1)?.cell;
    if (cell) cell.text += text;
  };
  const parser = new Parser({
    onopentag(name, { colspan, rowspan }) {
      if (++depth > MAX_DEPTH) throw new UserError("unreadableWebPage");
      const table = openTables.at(-1);
      if (name === "table") openTables.push({ rows: [], spans: [] });
      else if (name === "br") appendText("\n");
      else if (table && name === "tr") checkExtent(table.rows.push([]), 1);
      else if (table && (name === "td" || name === "th")) {
        closeCell(table);
        const columnSpan = Math.min(Math.max(Number(colspan) || 1, 1), LIMITS.columns);
        table.cell = { text: "", columnSpan, rowSpan: Number(rowspan) || 1 };
      }
    },
    ontext: (text) => appendText(text.replace(/[ \t\r\n]+/g, " ")),
    onclosetag(name) {
      depth--;
      const table = openTables.at(-1);
      if (!table) return;
      if (LINE_ENDING_TAGS.test(name)) appendText("\n");
      else if (name === "td" || name === "th") closeCell(table);
      else if (name === "tr") {
        const row = table.rows.at(-1) ?? [];
        while ((table.spans[row.length] ?? 0) > 0) row.push("");
        table.spans = table.spans.map((span) => span - 1);
      } else if (name === "table") {
        openTables.pop();
        // A table inside a cell of data is part of that cell's text. One inside a page's layout stands alone.
        if ((openTables.at(-1)?.rows.at(-1)?.length ?? 0) > 0)
          appendText(table.rows.map((row) => row.join(" ")).join("\n"));
        else finished.push(table.rows);
      }
    },
  });
  for await (const chunk of createReadStream(path).pipe(iconv.decodeStream(encoding))) parser.write(chunk as string);
  parser.end();
  if (!finished.length) throw new UserError("unreadableWebPage");
  return finished.map((rows, index) => ({ name: finished.length > 1 ? `Table${index + 1}` : "", rows }));
}
