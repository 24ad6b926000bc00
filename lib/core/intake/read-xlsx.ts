import { format } from "numfmt";
import readWorkbook from "read-excel-file/node";
import { UserError } from "#lib/platform/errors/user-error";
import type { Sheet } from "./read-table.ts";
import { readLayouts, type SheetLayout } from "./xlsx-layout.ts";

export async function readXlsx(path: string): Promise<Sheet[]> {
  try {
    const layouts = await readLayouts(path);
    // Digits are kept as written, so that a long id loses none.
    const sheets = await readWorkbook(path, {
      trim: false,
      parseNumber: (digits) => (/^\d+$/.test(digits) ? digits : Number(digits)),
    });
    // A chart's sheet has no data.
    return sheets.map(({ sheet, data = [] }, index) =>
      applyLayout(
        sheet,
        data.map((row) => row.map(formatCell)),
        layouts[index] as SheetLayout,
      ),
    );
  } catch (error) {
    throw error instanceof UserError ? error : new UserError("damagedWorkbook");
  }
}

/** Shows padded numbers and error cells as Excel does. The reader gives an error cell as empty, or trims it away. */
function applyLayout(name: string, rows: string[][], { paddedCells, errorCells, ...visibility }: SheetLayout): Sheet {
  for (const { row, column, pattern } of paddedCells) {
    const cells = rows[row] ?? [];
    if (/^\d{1,15}$/.test(cells[column] ?? ""))
      cells[column] = format(pattern, Number(cells[column]), { throws: false }).trim();
  }
  const width = errorCells.reduce((max, { column }) => Math.max(max, column + 1), rows[0]?.length ?? 0);
  while (rows.length <= (errorCells.at(-1)?.row ?? -1)) rows.push([]);
  for (const cells of rows) while (cells.length < width) cells.push("");
  for (const { row, column, error } of errorCells) (rows[row] as string[])[column] = error;
  return { name, rows, ...visibility };
}

function formatCell(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString().replace("T00:00:00.000Z", "");
  // The reader keeps the XML's own CRLF, which after an escaped carriage return would make two line breaks.
  return String(cell ?? "").replaceAll("\r\r\n", "\r\n");
}
