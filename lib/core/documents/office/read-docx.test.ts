import { expect, test } from "vitest";
import { makeRawDocx } from "#testing/documents";
import { parseDocument } from "../parse-document.ts";

const WHITE = '<w:color w:val="FFFFFF"/>';
const NAVY_SHADING = '<w:shd w:val="clear" w:fill="1D3557"/>';
const STYLES = `<w:style w:styleId="Base"><w:rPr><w:vanish/></w:rPr></w:style>
  <w:style w:styleId="Derived"><w:basedOn w:val="Base"/></w:style>
  <w:style w:styleId="Banded"><w:tblStylePr w:type="firstRow"><w:tcPr>${NAVY_SHADING}</w:tcPr></w:tblStylePr></w:style>`;

const makeRun = (text, format = "") => `<w:r><w:rPr>${format}</w:rPr><w:t>${text}</w:t></w:r>`;
const makeParagraph = (content, format = "") => `<w:p><w:pPr>${format}</w:pPr>${content}</w:p>`;
const makeLine = (text, format) => makeParagraph(makeRun(text, format));
const makeTable = (cells, format = "") =>
  `<w:tbl><w:tblPr>${format}</w:tblPr><w:tr>${cells.map((cell) => `<w:tc>${cell}</w:tc>`).join("")}</w:tr></w:tbl>`;
const makeShape = (fill, content) =>
  `<wps:wsp><wps:spPr>${fill}</wps:spPr><wps:txbx><w:txbxContent>${content}</w:txbxContent></wps:txbx></wps:wsp>`;
const makeDrawing = (shape, attributes = "") =>
  makeParagraph(`<w:r><w:drawing><wp:anchor ${attributes}>${shape}</wp:anchor></w:drawing></w:r>`);
const NAVY_FILL = '<a:solidFill><a:srgbClr val="1D3557"/></a:solidFill>';
const read = async (body, parts) =>
  parseDocument(await makeRawDocx(makeLine("Nora") + body, { styles: STYLES, ...parts }));

test.each([
  ["w:vanish", makeLine("sample", "<w:vanish/>")],
  ["an inherited character style", makeLine("sample", '<w:rStyle w:val="Derived"/>')],
  ["a paragraph style", makeParagraph(makeRun("sample"), '<w:pStyle w:val="Base"/>')],
  ["white on no shading", makeLine("sample", WHITE)],
  ["the colour of its shading", makeLine("sample", `<w:color w:val="1D3558"/>${NAVY_SHADING}`)],
  ["a size of 1 pt", makeLine("sample", '<w:sz w:val="2"/>')],
  ["no text fill", makeLine("sample", "<w14:textFill><w14:noFill/></w14:textFill>")],
  ["white in an unfilled text box", makeDrawing(makeShape("<a:noFill/>", makeLine("sample", WHITE)))],
])("text is hidden by %s", async (_, body) => {
  expect(await read(body)).toMatchObject({ text: "Nora", hiddenText: "sample" });
});

test.each([
  ["w:vanish is switched off", makeLine("sample", '<w:rStyle w:val="Base"/><w:vanish w:val="0"/>')],
  ["only the paragraph mark is hidden", makeParagraph(makeRun("sample"), "<w:rPr><w:vanish/></w:rPr>")],
  ["it is white in a shaded paragraph", makeParagraph(makeRun("sample", WHITE), NAVY_SHADING)],
  ["it is white in a shaded cell", makeTable([`<w:tcPr>${NAVY_SHADING}</w:tcPr>${makeLine("sample", WHITE)}`])],
  ["it is white in a shaded table style", makeTable([makeLine("sample", WHITE)], '<w:tblStyle w:val="Banded"/>')],
  ["it is white in a filled text box", makeDrawing(makeShape(NAVY_FILL, makeLine("sample", WHITE)))],
  ["it is white over a shape", makeLine("sample", WHITE) + makeDrawing(makeShape(NAVY_FILL, ""), 'behindDoc="1"')],
])("text is visible if %s", async (_, body) => {
  expect(await read(body)).toMatchObject({ text: "Nora\nsample", hiddenText: "" });
});

test("a resident number in hidden text is blanked", async () => {
  expect((await read(makeLine("ID 970314-1234567", WHITE))).hiddenText).toBe("ID ******-*******");
});

test("a file whose text is all hidden is refused", async () => {
  await expect(parseDocument(await makeRawDocx(makeLine("Nora", WHITE)))).rejects.toMatchObject({
    code: "documentAllHidden",
  });
});

test("tracked deletions and comments are left out, and insertions kept", async () => {
  const changes = `<w:del><w:r><w:delText>ten</w:delText></w:r></w:del><w:moveFrom>${makeRun("six")}</w:moveFrom><w:ins>${makeRun("three")}</w:ins>`;
  const body = makeParagraph(`${changes}${makeRun(" years")}<w:r><w:commentReference w:id="0"/></w:r>`);
  const comments = `<w:comment w:id="0">${makeLine("Check this")}</w:comment>`;
  expect(await read(body, { comments })).toMatchObject({ text: "Nora\nthree years", hiddenText: "" });
});

test("a text box is read once", async () => {
  const box = makeLine("Dayton");
  const fallback = `<w:pict><v:shape><v:textbox><w:txbxContent>${box}</w:txbxContent></v:textbox></v:shape></w:pict>`;
  const alternatives = `<mc:Choice>${makeShape("", box)}</mc:Choice><mc:Fallback>${fallback}</mc:Fallback>`;
  const { text } = await read(makeParagraph(`<w:r><mc:AlternateContent>${alternatives}</mc:AlternateContent></w:r>`));
  expect(text).toBe("Nora\nDayton");
});

test("a footnote follows its reference, and a footer loses its page number", async () => {
  const body = makeParagraph(`${makeRun("CPIM")}<w:r><w:footnoteReference w:id="2"/></w:r>`);
  const { text } = await read(body, {
    footnotes: `<w:footnote w:id="2">${makeLine("since 2021")}</w:footnote>`,
    footer1: makeLine("nw@example.com") + makeParagraph(`<w:fldSimple w:instr="PAGE">${makeRun("1")}</w:fldSimple>`),
  });
  expect(text).toBe("Nora\nCPIM (since 2021)\nnw@example.com");
});

test("a nested table keeps its own rows", async () => {
  const inner = makeTable([makeLine("부"), makeLine("61")]) + makeTable([makeLine("모"), makeLine("")]);
  expect((await read(makeTable([makeLine("가족"), inner]))).text).toBe("Nora\n가족\n부 | 61\n모 |");
});
