import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import yazl from "yazl";
import { toColumnLabel } from "#engines/model/column-label";
import { createTempDirectory } from "#testing/temp-directory";
import { readIntake } from "./read-applications.ts";

const RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const FORMATS = ["00000", "&quot;A-&quot;0000", "000\\-0000\\-0000", "#,##0.00"];
const HEADER = ["ID", "Name", "Why?"];
const ROWS = [HEADER, ["A1", "Wen", "Because."], ["A2", "Rafael", "To learn."]];

/** A cell is text, or a pair of its attributes and its content as XML. */
function formatSheet({ rows, hiddenRow, columnsXml = "" }) {
  const formatCell = (cell, reference) =>
    Array.isArray(cell)
      ? `<c r="${reference}" ${cell[0]}>${cell[1]}</c>`
      : `<c r="${reference}" t="inlineStr"><is><t>${cell}</t></is></c>`;
  const rowsXml = rows.map(
    (cells, index) =>
      `<row r="${index + 1}" hidden="${Number(index + 1 === hiddenRow)}">${cells.map((cell, column) => formatCell(cell, toColumnLabel(column) + (index + 1))).join("")}</row>`,
  );
  return `<worksheet>${columnsXml}<sheetData>${rowsXml.join("")}</sheetData></worksheet>`;
}

async function read(sheets, options) {
  const joinXml = (items, format) => items.map(format).join("");
  const parts = {
    "workbook.xml": `<workbook xmlns:r="${RELATIONSHIPS}"><sheets>${joinXml(sheets, ({ name = "Data", state = "visible" }, index) => `<sheet name="${name}" state="${state}" r:id="s${index}"/>`)}</sheets></workbook>`,
    "_rels/workbook.xml.rels": `<Relationships>${joinXml(sheets, (_, index) => `<Relationship Id="s${index}" Type="${RELATIONSHIPS}/worksheet" Target="worksheets/${index}.xml"/>`)}</Relationships>`,
    "styles.xml": `<styleSheet><numFmts>${joinXml(FORMATS, (code, index) => `<numFmt numFmtId="${164 + index}" formatCode="${code}"/>`)}</numFmts><cellStyleXfs><xf numFmtId="0"/></cellStyleXfs><cellXfs>${joinXml(FORMATS, (_, index) => `<xf numFmtId="${164 + index}"/>`)}</cellXfs></styleSheet>`,
    ...Object.fromEntries(sheets.map((sheet, index) => [`worksheets/${index}.xml`, formatSheet(sheet)])),
  };
  const zip = new yazl.ZipFile();
  for (const [name, xml] of Object.entries(parts)) zip.addBuffer(Buffer.from(xml), `xl/${name}`);
  zip.end();
  using folder = createTempDirectory();
  return await readIntake(folder.write("table.xlsx", await buffer(zip.outputStream)), options);
}

test.each(["hidden", "veryHidden"])("a %s sheet is named and not read", async (state) => {
  expect(await read([{ name: "작년", state, rows: [HEADER, ["B1", "Old", "Gone."]] }, { rows: ROWS }])).toMatchObject({
    applications: [
      { id: "A1", role: "" },
      { id: "A2", role: "" },
    ],
    notices: [{ code: "hiddenSheet", values: { sheet: "작년" } }],
  });
});

test.each([
  [false, "hiddenRows", [{ id: "A1" }, { id: "A2" }]],
  [true, "hiddenRowsExcluded", [{ id: "A1" }]],
])("a hidden row is named, with excludeHiddenRows %s", async (excludeHiddenRows, code, applications) => {
  expect(await read([{ rows: ROWS, hiddenRow: 3 }], { excludeHiddenRows })).toMatchObject({
    applications,
    notices: [{ code, values: { count: 1, list: "3" } }],
  });
});

test("an excluded row's further answers do not go to the applicant before it", async () => {
  const rows = [
    ["ID", "Question", "Answer"],
    ["A1", "Why?", "One."],
    ["A2", "Why?", "Two."],
    ["", "Why now?", "Three."],
  ];
  expect(await read([{ rows, hiddenRow: 3 }], { excludeHiddenRows: true })).toMatchObject({
    applications: [{ id: "A1", answers: [{ text: "One." }] }],
    problems: [{ code: "missingId", values: { row: "4" } }],
  });
});

test("a hidden column that is read is named", async () => {
  const { notices } = await read([{ rows: ROWS, columnsXml: '<cols><col min="3" max="16384" hidden="true"/></cols>' }]);
  expect(notices).toEqual([{ code: "hiddenColumns", values: { count: 1, list: "C “Why?”" } }]);
});

test.each([
  [['t="e"', "<f>-I led</f><v>#NAME?</v>"], "#NAME?"],
  [["", "<f>&gt; I led</f><v/>"], "#UNCALCULATED!"],
  ["#REF!", "#REF!"],
])("an error in an answer is a problem that names its cell: %#", async (cell, error) => {
  const { problems } = await read([{ rows: [...ROWS, ["A3", "Imogen", cell]] }]);
  expect(problems).toEqual([{ code: "spreadsheetError", values: { row: "4", cell: "C4", error } }]);
});

test("an error in a column that is not read is no problem", async () => {
  const { problems } = await read([
    {
      rows: [
        [...HEADER, "Score"],
        [...ROWS[1], ['t="e"', "<v>#DIV/0!</v>"]],
      ],
    },
  ]);
  expect(problems).toEqual([]);
});

test.each([
  [0, 412, "00412"],
  [1, 412, "A-0412"],
  [2, 1055500101, "010-5550-0101"],
  [3, 1412, "1412"],
])("an id in format %i is read as Excel shows its zeros", async (style, value, id) => {
  const { applications } = await read([{ rows: [HEADER, [[`s="${style}"`, `<v>${value}</v>`], "Wen", "Because."]] }]);
  expect(applications[0].id).toBe(id);
});

test("an id that a spreadsheet rounded is a problem", async () => {
  const { problems } = await read([{ rows: [...ROWS, ["2.02701E+11", "Imogen", "Because."]] }]);
  expect(problems).toMatchObject([{ code: "roundedId" }]);
});

test("row counters that start again on each sheet do not collide", async () => {
  const rows = [
    ["No.", "Name", "Why?"],
    ["1", "Wen", "Because."],
  ];
  const { applications } = await read([
    { name: "Sales", rows },
    { name: "Legal", rows },
  ]);
  expect(applications).toMatchObject([
    { id: "1", role: "Sales" },
    { id: "2", role: "Legal", hasGeneratedId: true },
  ]);
});
