import { deflateSync } from "node:zlib";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { makeDocx, makeEncryptedPdf, makePdf, makeZip, printPdfs, SCAN } from "#testing/documents";
import { readDocument } from "./read-document.ts";

const KOREAN =
  "물류센터의 재고관리 시스템을 새로 설계하여 출고 오류를 크게 줄였으며 협력업체와 함께 배송 일정을 조정하는 업무를 담당하였고 신규 입사자를 위한 교육 과정을 만들어 현장에 적용하면서 작업 시간을 단축했습니다.";
const ENGLISH =
  "Led the migration of the billing platform from a single server to Kubernetes across three regions with Terraform and Argo, which cut the time to release from two weeks to one day for 40 engineers.";
const LINES = ["Jane Doe", "Built the billing platform."];
const readText = async (bytes) => (await readDocument(bytes)).text;
const createCompoundFile = (name, encoding) =>
  Buffer.concat([Buffer.from("d0cf11e0", "hex"), Buffer.from(name, encoding)]);

test("a printed PDF has its wrapped lines rejoined, and headings, items and rows on lines of their own", async () => {
  const html = (style) => `<div style="${style}"><h1>경력기술서</h1><p>${KOREAN}</p><h2>Experience</h2><p>${ENGLISH}</p>
    <div>• ${KOREAN}</div><div>• SQL</div><ul><li>Python</li><li>Go</li></ul>
    <table cellpadding=10><tr><td nowrap>2019.03 ~ 2022.02<td>${ENGLISH}<td nowrap>과장<tr><td>2022.03 ~ 현재<td>한빛물류<td>차장</table></div>`;
  const pdfs = await printPdfs(html(""), html("word-break: keep-all"), html("text-align: justify"));
  for (const pdf of pdfs)
    expect((await readText(pdf)).split(/\n+/)).toEqual([
      "경력기술서",
      KOREAN,
      "Experience",
      ENGLISH,
      `• ${KOREAN}`,
      "• SQL",
      "Python",
      "Go",
      `2019.03 ~ 2022.02 | ${ENGLISH} | 과장`,
      "2022.03 ~ 현재 | 한빛물류 | 차장",
    ]);
}, 60_000);

test("a DOCX keeps its header, bullets and table rows", async () => {
  const docx = await makeDocx(["경력", { bullet: "R&D 기획" }, [["성명", "한가람"]], KOREAN], { header: "A & B" });
  expect(await readText(docx)).toBe(`A & B\n경력\n• R&D 기획\n성명 | 한가람\n${KOREAN}`);
});

test.each(["utf-8", "cp949", "utf-16"])("text in %s is decoded and unwrapped", async (encoding) => {
  const text = "경력\r\n\r\n물류센터의 재고관리 시스템을 새로 설계하여 출고 오류를 줄였\r\n습니다.\r\n- SQL\r\n- Go";
  expect(await readText(iconv.encode(text, encoding))).toBe(
    "경력\n\n물류센터의 재고관리 시스템을 새로 설계하여 출고 오류를 줄였습니다.\n- SQL\n- Go",
  );
});

test("a blank page is no scan, and a form's values are read", async () => {
  expect(await readText(makePdf([LINES, []]))).toBe(LINES.join("\n"));
  const page = "/Annots [<< /Subtype /Widget /FT /Tx /T (a) /V (Acme) /Rect [150 760 300 776] >>]";
  expect(await readText(makePdf([["Employer:", "Skills"]], { page }))).toBe("Employer: Acme\nSkills");
});

test("a scanned page among text pages is reported", async () => {
  expect(await readDocument(makePdf([LINES, SCAN]))).toEqual({
    text: LINES.join("\n"),
    hiddenText: "",
    unreadPages: [2],
  });
});

const UNMAPPED =
  "/Subtype /Type0 /BaseFont /HYSMyeongJo /Encoding /Identity-H /DescendantFonts [<< /Type /Font /Subtype /CIDFontType0 /BaseFont /HYSMyeongJo /CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 1 >> >>]";

/** Returns a two-page PDF whose second page is compressed and then passed through `corrupt`. */
function createDeflatedPdf(corrupt) {
  const lines = Array.from({ length: 40 }, (_, at) => `(Line ${at * 7919} of the second page.) '`).join(" ");
  const packed = corrupt(deflateSync(`BT /F 11 Tf 16 TL 56 780 Td ${lines} ET`)).toString("latin1");
  const plain = makePdf([LINES, packed]).toString("latin1");
  return Buffer.from(plain.replace(`/Length ${packed.length} `, "$&/Filter /FlateDecode "), "latin1");
}

test("a compressed page is read", async () => {
  expect(await readText(createDeflatedPdf((packed) => packed))).toContain(`Line ${39 * 7919} of`);
});

test.each([
  ["documentPicture", () => makePdf([SCAN])],
  ["documentPicture", () => makePdf([`${SCAN} BT /F 9 Tf 9 9 Td (Scanned with a phone) Tj ET`])],
  ["documentPicture", () => Buffer.from("ffd8ffe0", "hex")],
  ["documentEncrypted", makeEncryptedPdf],
  ["documentEncrypted", () => createCompoundFile("EncryptedPackage", "utf16le")],
  ["documentOldWord", () => createCompoundFile("WordDocument", "utf16le")],
  ["documentOldHwp", () => Buffer.from("HWP Document File V3.00 \x1a")],
  ["documentDamaged", () => makePdf([LINES, LINES]).subarray(0, 600)],
  ["documentDamaged", () => createDeflatedPdf((packed) => packed.fill(0, 0, 20))],
  ["documentDamaged", () => createDeflatedPdf((packed) => packed.fill(255, 150, 170))],
  ["documentDamaged", async () => (await makeDocx(LINES)).subarray(0, 400)],
  ["documentGarbled", () => makePdf([["abcdefgh"]], { font: UNMAPPED })],
  ["documentEmpty", () => Buffer.from(" \n")],
  ["documentEmpty", () => makePdf([[]])],
  ["documentUnknown", () => Buffer.from([1, 2, 3, 0, 200])],
  ["documentUnknown", () => makeZip({ "xl/workbook.xml": "<a/>" })],
  ["documentTooManyPages", () => makePdf(Array(51).fill(LINES))],
  ["documentTooLong", () => Buffer.from("word ".repeat(30_000))],
  ["documentUnzipsTooLarge", () => makeZip({ "word/document.xml": Buffer.alloc(101e6) }, { compressionLevel: 1 })],
  ["fileTooLarge", () => Buffer.alloc(21e6)],
])("refuses with %s (%#)", async (code, make) => {
  await expect(readDocument(await make())).rejects.toMatchObject({ code });
});
