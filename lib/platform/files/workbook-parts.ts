// The XML of a one-sheet workbook (ECMA-376). Strings are inline, so that no shared string table is held in memory.
import { toColumnLabel } from "#engines/model/column-label";
import type { Row } from "./row.ts";

const SCHEMAS = "http://schemas.openxmlformats.org";
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const [TEXT_STYLE, HEADER_STYLE] = [1, 2];
const CHUNK_CHARACTERS = 2 ** 16;

const renderContentType = (path: string, type: string): string =>
  `<Override PartName="/${path}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
const renderRelationships = (targets: Record<string, string>): string =>
  `${DECLARATION}<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${Object.entries(targets)
    .map(([type, target]) => `<Relationship Id="${type}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`)
    .join("")}</Relationships>`;
/** Number format 49 is "@", text. */
const renderTextFormat = (font: number): string =>
  `<xf numFmtId="49" fontId="${font}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>`;

export const SHEET_PATH = "xl/worksheets/sheet1.xml";

export const FIXED_PARTS: Record<string, string> = {
  "[Content_Types].xml": `${DECLARATION}<Types xmlns="${SCHEMAS}/package/2006/content-types">
    <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
    <Default Extension="xml" ContentType="application/xml"/>
    ${renderContentType("xl/workbook.xml", "sheet.main")}${renderContentType("xl/styles.xml", "styles")}${renderContentType(SHEET_PATH, "worksheet")}
  </Types>`,
  "_rels/.rels": renderRelationships({ officeDocument: "xl/workbook.xml" }),
  "xl/_rels/workbook.xml.rels": renderRelationships({ worksheet: "worksheets/sheet1.xml", styles: "styles.xml" }),
  "xl/workbook.xml": `${DECLARATION}<workbook ${MAIN} xmlns:r="${RELATIONSHIPS}">
    <bookViews><workbookView/></bookViews><sheets><sheet name="Sheet1" sheetId="1" r:id="worksheet"/></sheets>
  </workbook>`,
  "xl/styles.xml": `${DECLARATION}<styleSheet ${MAIN}>
    <fonts count="2"><font><sz val="12"/><name val="Calibri"/></font><font><b/><sz val="12"/><name val="Calibri"/></font></fonts>
    <fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
    <borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
    <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
    <cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>${renderTextFormat(0)}${renderTextFormat(1)}</cellXfs>
    <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
  </styleSheet>`,
};

/** Yields the worksheet's XML in chunks. The first of `rows` is the header, which is bold and frozen. */
export async function* renderSheet(rows: AsyncIterable<Row>): AsyncGenerator<string> {
  let xml = `${DECLARATION}<worksheet ${MAIN}>
    <sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
    <sheetFormatPr defaultColWidth="16" defaultRowHeight="15"/><sheetData>`;
  let rowNumber = 0;
  for await (const row of rows) {
    const style = rowNumber++ ? TEXT_STYLE : HEADER_STYLE;
    const cells = row.map((value, column) => renderCell(`${toColumnLabel(column)}${rowNumber}`, value, style));
    xml += `<row r="${rowNumber}">${cells.join("")}</row>`;
    if (xml.length < CHUNK_CHARACTERS) continue;
    yield xml;
    xml = "";
  }
  yield `${xml}</sheetData></worksheet>`;
}

function renderCell(reference: string, value: Row[number], style: number): string {
  if (value === null || value === "") return "";
  if (typeof value === "number") return `<c r="${reference}"><v>${value}</v></c>`;
  return `<c r="${reference}" s="${style}" t="inlineStr"><is><t xml:space="preserve">${escapeText(value)}</t></is></c>`;
}

/** Escapes `text` for XML. Characters invalid in XML become _xHHHH_, as does the underscore of a literal _xHHHH_. */
const escapeText = (text: string): string =>
  text
    .replace(
      /(?![\t\n\r])\p{Cc}|[\ufffe\uffff]|_(?=x[\dA-Fa-f]{4}_)/gu,
      (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`,
    )
    .replace(/[&<>\r]/g, (character) => `&#${character.charCodeAt(0)};`);
