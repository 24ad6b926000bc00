import * as fc from "fast-check";
import { expect, test } from "vitest";
import { makePdf, SCAN } from "#testing/documents";
import { parseDocument } from "../parse-document.ts";

const draw = (text, x, y, state = "") => `q BT /F 11 Tf ${state} ${x} ${y} Td (${text}) Tj ET Q\n`;
const drawLines = (lines, x, y) => lines.map((line, index) => draw(line, x, y - index * 14));
const read = (content, options) => parseDocument(makePdf([content], options));
const readText = async (content, options) => (await read(content, options)).text;
const NAME = draw("Nora", 60, 780);
const PARAGRAPH = [
  "Rebuilt the weekly delivery plan for four depots in the north, which",
  "cut late deliveries by 18% within the first six months of use and",
  "saved two vans.",
];
const KOREAN_FONT = `/Subtype /Type0 /BaseFont /HYSMyeongJo-Medium /Encoding /UniKS-UCS2-H /DescendantFonts [<< /Type /Font
  /Subtype /CIDFontType0 /BaseFont /HYSMyeongJo-Medium /CIDSystemInfo << /Registry (Adobe) /Ordering (Korea1) /Supplement 1 >> >>]`;
const encodeUtf16 = (text) => `<${Buffer.from(text, "utf16le").swap16().toString("hex")}>`;
const drawKorean = (text, x, y, state) => draw("", x, y, state).replace("()", encodeUtf16(text));

test("a Korean font that is not embedded is read, and its white text is hidden", async () => {
  const content = drawKorean("배도윤", 60, 780) + drawKorean("숨긴글자", 60, 700, "1 g");
  expect(await read(content, { font: KOREAN_FONT })).toMatchObject({ text: "배도윤", hiddenText: "숨긴글자" });
});

test("a spread or stacked label is one word", async () => {
  const cells = [
    ["성", 60, 780],
    ["명", 100, 780],
    ["배도윤", 150, 780],
    ["학", 60, 750],
    ["력", 60, 736],
    ["가람대학교", 150, 750],
  ];
  const content = cells.map((cell) => drawKorean(...cell)).join("");
  expect(await readText(content, { font: KOREAN_FONT })).toBe("성명 | 배도윤\n학력 | 가람대학교");
});

test("digits and spaces that are drawn after a line's Hangul are read in position", async () => {
  const hangul = `BT /F 11 Tf 60 780 Td [${encodeUtf16("경력")} -2800 ${encodeUtf16("년")}] TJ ET\n`;
  const content = hangul + drawKorean("10", 90, 780) + drawKorean("  ", 82, 780, "30 Tz");
  expect(await readText(content, { font: KOREAN_FONT })).toBe("경력 10년");
});

test("a hyphen that the font maps to U+00AD is kept", async () => {
  const font = "/Subtype /Type1 /BaseFont /Helvetica /Encoding << /Differences [45 /uni00AD] >>";
  expect(await readText(draw("Led 3-5 drivers, 2021-2025", 60, 780), { font })).toBe("Led 3-5 drivers, 2021-2025");
});

test.each([
  ["character spacing", draw("NORA WHITLOCK", 60, 780, "5 Tc")],
  ["typed spaces", draw("N O R A   W H I T L O C K", 60, 780)],
])("a name with %s is read as words", async (_, content) => {
  expect(await readText(content)).toBe("NORA WHITLOCK");
});

test.each([
  ["white", draw("sample", 60, 700, "1 g")],
  ["nearly white", draw("sample", 60, 700, "0.97 g")],
  ["black on black", `50 690 200 30 re f ${draw("sample", 60, 700)}`],
  ["1 pt", draw("sample", 60, 700, "/F 1 Tf")],
  ["squeezed", draw("sample", 60, 700, "2 Tz")],
  ["in the invisible render mode", draw("sample", 60, 700, "3 Tr")],
  ["invisible over other text", draw("sample", 60, 780, "3 Tr")],
  ["off the page", draw("sample", 700, 700)],
  ["covered", `${draw("sample", 60, 700)} 1 g 50 690 200 30 re f`],
  ["clipped", `0 0 1 1 re W n ${draw("sample", 60, 700)}`],
])("text that is %s is hidden", async (_, content) => {
  expect(await read(NAME + content)).toEqual({ text: "Nora", hiddenText: "sample", unreadPages: [] });
});

test.each([
  ["white on a dark shape", `50 750 200 25 re f ${draw("sample", 60, 760, "1 g")}`],
  [
    "white on a picture",
    `q 200 0 0 25 50 750 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 20> EI Q ${draw("sample", 60, 760, "1 g")}`,
  ],
  ["light grey", draw("sample", 60, 760, "0.75 g")],
  ["an outline", draw("sample", 60, 760, "1 g 2 Tr")],
])("text that is %s is visible", async (_, content) => {
  expect(await read(NAME + content)).toMatchObject({ text: "Nora\nsample", hiddenText: "" });
});

test("the OCR layer of a scan is its text", async () => {
  const content = `${SCAN} 3 Tr ${drawLines(PARAGRAPH, 60, 780).join("")}`;
  expect(await read(content)).toEqual({ text: PARAGRAPH.join(" "), hiddenText: "", unreadPages: [] });
});

test("a rotated page is read", async () => {
  const content = `0 1 -1 0 0 0 cm ${drawLines(["Nora", "Planner"], 60, -100).join("")}`;
  expect(await readText(content, { page: "/Rotate 90" })).toBe("Nora\nPlanner");
});

test("a paragraph continues on the next page", async () => {
  expect((await parseDocument(makePdf([PARAGRAPH.slice(0, 2), PARAGRAPH.slice(2)]))).text).toBe(PARAGRAPH.join(" "));
});

const drawByRow = (left, right) => {
  const rightLines = drawLines(right, 220, 780);
  return drawLines(left, 60, 780)
    .map((line, index) => line + rightLines[index])
    .join("");
};

test("columns that are drawn row by row are read one after the other", async () => {
  const sidebar = ["Tools", "Route planning", "SQL", "Forklift licence"];
  const text = await readText(drawByRow(sidebar, ["Planner", ...PARAGRAPH]));
  expect(text.split(/\n+/)).toEqual([...sidebar, "Planner", PARAGRAPH.join(" ")]);
});

test("a borderless table is read row by row", async () => {
  const text = await readText(drawByRow(["Languages", "English", "French"], ["Experience", "Native", "Basic"]));
  expect(text).toBe("Languages | Experience\nEnglish | Native\nFrench | Basic");
});

test("no layout loses or repeats a word", async () => {
  const slots = fc.uniqueArray(fc.integer({ min: 0, max: 5 * 14 - 1 }), { minLength: 1, maxLength: 50 });
  const boxes = fc.array(fc.tuple(fc.nat(4), fc.nat(13), fc.integer({ min: 1, max: 4 })), { maxLength: 12 });
  const [getX, getY] = [(column) => 60 + column * 90, (row) => 780 - row * 16];
  await fc.assert(
    fc.asyncProperty(slots, boxes, async (indexes, cells) => {
      const words = indexes.map((index) => `Word${index}x`);
      const borders = cells.map(([column, row, span]) => `${getX(column) - 4} ${getY(row) - 4} 90 ${span * 16} re S\n`);
      const text = indexes.map((slot, index) => draw(words[index], getX(slot % 5), getY(Math.floor(slot / 5))));
      expect((await readText([...borders, ...text].join(""))).match(/Word\d+x/g).sort()).toEqual(words.sort());
    }),
    { seed: 1, numRuns: 40 },
  );
}, 60_000);
