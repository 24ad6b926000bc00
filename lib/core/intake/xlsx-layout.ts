import { StringDecoder } from "node:string_decoder";
import { Parser } from "saxen";
import yauzl from "yauzl";
import { checkExtent, createTooLargeError, LIMITS } from "./limits.ts";

/** Sheet metadata that the workbook reader omits. Row and column indexes are zero-based. */
export interface SheetLayout {
  isHidden: boolean;
  hiddenRows: number[];
  hiddenColumns: number[];
  errorCells: { row: number; column: number; error: string }[];
  /** Numbers whose format pads them with zeros, such as `00000`. */
  paddedCells: { row: number; column: number; pattern: string }[];
}

type Attributes = Record<string, string>;

const isTrue = (value?: string): boolean => value === "1" || value === "true";
const stripPrefix = (name: string): string => name.slice(name.indexOf(":") + 1);

/** Two or more zeros, with no date part, decimal point or thousands separator outside its literals. */
const isPaddingFormat = (pattern: string): boolean =>
  /^[^.,%/a-z]*$/i.test(pattern.replace(/"[^"]*"|\[[^[\]]*\]|[\\_*]./g, "")) && /0\D*0/.test(pattern);

async function parseXml(chunks: AsyncIterable<Buffer>, parser: Parser, encoding: BufferEncoding): Promise<void> {
  const decoder = new StringDecoder(encoding);
  for await (const chunk of chunks) parser.write(decoder.write(chunk));
  parser.end();
}

/** The attributes of each element that `names` lists, with that element's name. */
async function readElements(chunks: AsyncIterable<Buffer>, names: string[]): Promise<[string, Attributes][]> {
  const elements: [string, Attributes][] = [];
  const parser = new Parser().on("openTag", (name, getAttributes, decode) => {
    if (!names.includes(stripPrefix(name))) return;
    const attributes = Object.entries(getAttributes()).map(([key, value]) => [stripPrefix(key), decode(value)]);
    elements.push([stripPrefix(name), Object.fromEntries(attributes)]);
  });
  await parseXml(chunks, parser, "utf8");
  return elements;
}

/** Each cell style's number format, if that pads with zeros. */
async function readPaddingFormats(chunks: AsyncIterable<Buffer>): Promise<(string | undefined)[]> {
  const elements = await readElements(chunks, ["numFmt", "cellXfs", "xf"]);
  const start = elements.findIndex(([name]) => name === "cellXfs");
  const patterns = new Map(
    elements
      .slice(0, start)
      .filter(
        ([name, { formatCode = "" }]) => name === "numFmt" && formatCode.length < 256 && isPaddingFormat(formatCode),
      )
      .map(([, { numFmtId, formatCode }]) => [numFmtId, formatCode]),
  );
  return elements.slice(start + 1).flatMap(([name, { numFmtId }]) => (name === "xf" ? [patterns.get(numFmtId)] : []));
}

function parseColumn(reference: string): number {
  let column = 0;
  for (let index = 0; reference.charCodeAt(index) >= 65; index++)
    column = column * 26 + reference.charCodeAt(index) - 64;
  return column - 1;
}

async function scanSheet(
  chunks: AsyncIterable<Buffer>,
  formats: (string | undefined)[],
): Promise<Omit<SheetLayout, "isHidden">> {
  const layout: Omit<SheetLayout, "isHidden"> = { hiddenRows: [], hiddenColumns: [], errorCells: [], paddedCells: [] };
  let [row, rowCount, columnCount] = [-1, 0, 0];
  let [cell, element, value, hasFormula]: [Attributes, string, string, boolean] = [{}, "", "", false];

  function closeCell(): void {
    const column = parseColumn(cell.r ?? "");
    // A program that writes an essay such as "=> …" as a formula leaves it with no value.
    if (cell.t === "e" || (hasFormula && !value && cell.t !== "str"))
      layout.errorCells.push({ row, column, error: value || "#UNCALCULATED!" });
    else if (!value && cell.t !== "inlineStr") return;
    const pattern = formats[Number(cell.s ?? 0)];
    if (pattern && (cell.t ?? "n") === "n") layout.paddedCells.push({ row, column, pattern });
    rowCount = Math.max(rowCount, row + 1);
    columnCount = Math.max(columnCount, column + 1);
    checkExtent(rowCount, columnCount);
  }

  const parser = new Parser()
    .on("openTag", (name, getAttributes) => {
      element = stripPrefix(name);
      if (element === "c") {
        cell = getAttributes();
        value = "";
        hasFormula = false;
        row = Number(cell.r?.replace(/^[A-Z]+/, "") ?? row + 1) - 1;
      } else if (element === "f") hasFormula = true;
      else if (element === "row") {
        const { r, hidden, ht } = getAttributes();
        row = r ? Number(r) - 1 : row + 1;
        if ((isTrue(hidden) || ht === "0") && row < LIMITS.rows) layout.hiddenRows.push(row);
      } else if (element === "col") {
        const { min, max, hidden } = getAttributes();
        const end =
          isTrue(hidden) && layout.hiddenColumns.length < LIMITS.columns ? Math.min(Number(max), LIMITS.columns) : 0;
        for (let column = Math.max(Number(min), 1) - 1; column < end; column++) layout.hiddenColumns.push(column);
      }
    })
    .on("text", (text) => {
      if (element === "v") value += text;
    })
    .on("closeTag", (name) => {
      element = "";
      if (stripPrefix(name) === "c") closeCell();
    });
  // Only ASCII matters here, and Latin-1 is the fastest to decode.
  await parseXml(chunks, parser, "latin1");
  return layout;
}

/**
 * Each sheet's layout, in the workbook's order. The reader keeps a whole workbook, gaps included, in memory, so this
 * pass also checks its size and extent, as a stream.
 */
export async function readLayouts(path: string): Promise<SheetLayout[]> {
  const zip = await yauzl.openPromise(path, { autoClose: false });
  using _closing = { [Symbol.dispose]: () => zip.close() };
  const entries = await Array.fromAsync(zip.eachEntry());
  if (entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > LIMITS.fileBytes)
    throw createTooLargeError(LIMITS.fileBytes);
  const unread = new Set(entries);
  const byName = new Map(entries.map((entry) => [entry.fileName, entry]));
  /** Removes the part from `unread` immediately, and opens it when it is iterated. */
  function streamPart(target = ""): AsyncIterable<Buffer> {
    const entry = byName.get(target.startsWith("/") ? target.slice(1) : `xl/${target}`);
    const isUnread = entry !== undefined && unread.delete(entry);
    return {
      async *[Symbol.asyncIterator]() {
        yield* isUnread ? await zip.openReadStreamPromise(entry) : [Buffer.from("<missing/>")];
      },
    };
  }

  const relationships = (await readElements(streamPart("_rels/workbook.xml.rels"), ["Relationship"])).map(
    ([, attributes]) => attributes,
  );
  const targets = new Map(relationships.map(({ Id, Target }) => [Id, Target]));
  const formats = await readPaddingFormats(
    streamPart(relationships.find(({ Type }) => Type?.endsWith("/styles"))?.Target ?? "styles.xml"),
  );
  const sheets = (await readElements(streamPart("workbook.xml"), ["sheet"])).filter(([, { name }]) => name);
  const sheetParts = sheets.map(([, { id, state = "visible" }]) => ({
    isHidden: state !== "visible",
    chunks: streamPart(targets.get(id)),
  }));

  async function scanSheets(): Promise<SheetLayout[]> {
    const layouts: SheetLayout[] = [];
    for (const { isHidden, chunks } of sheetParts) layouts.push({ isHidden, ...(await scanSheet(chunks, formats)) });
    return layouts;
  }
  /** A stream fails if its entry is larger than it claimed. */
  async function checkOtherEntries(): Promise<void> {
    for (const entry of unread) for await (const _chunk of await zip.openReadStreamPromise(entry));
  }
  const [layouts] = await Promise.all([scanSheets(), checkOtherEntries()]);
  return layouts;
}
