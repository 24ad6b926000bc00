import { describe, expect, test } from "vitest";
import { makeZip } from "#testing/documents";
import { makeHwpDocument } from "#testing/hwp";
import { readDocument } from "../read-document.ts";

const FORM = [
  ["성별", "", "나이", "29"],
  ["경력", "누리물산", "직위", ""],
];
const FORM_TEXT = "성별 | | 나이 | 29\n경력 | 누리물산 | 직위 |";
const WHITE = { textColor: "#ffffff" };

describe.each(["exportHwp", "exportHwpx"])("%s", (exportMethod) => {
  const read = (document) => readDocument(document[exportMethod]());

  test("a table has one row a line, with its empty cells", async () => {
    expect((await read(makeHwpDocument(["배도윤"], FORM))).text).toBe(`배도윤\n${FORM_TEXT}`);
  });

  test("a cell that spans rows leaves an empty cell in the later ones", async () => {
    const document = makeHwpDocument(
      ["배도윤"],
      [
        ["가족", "부", "61"],
        ["", "모", "58"],
      ],
    );
    document.mergeTableCells(0, 1, 0, 0, 0, 1, 0);
    expect((await read(document)).text).toBe("배도윤\n가족 | 부 | 61\n| 모 | 58");
  });

  test("white and tiny text is hidden", async () => {
    const document = makeHwpDocument([
      "배도윤",
      { text: "흰 글자", format: WHITE },
      { text: "작은 글자", format: { fontSize: 100 } },
    ]);
    expect(await read(document)).toMatchObject({ text: "배도윤", hiddenText: "흰 글자\n작은 글자" });
  });

  test("white text in a dark cell is visible", async () => {
    const document = makeHwpDocument(["배도윤"], FORM);
    document.applyCharFormatInCell(0, 1, 0, 0, 0, 0, 2, JSON.stringify(WHITE));
    const borderLeft = { type: 1, width: 0, color: "#000000" };
    document.setCellProperties(0, 1, 0, 0, JSON.stringify({ fillType: "solid", fillColor: "#003366", borderLeft }));
    expect(await read(document)).toMatchObject({ text: `배도윤\n${FORM_TEXT}`, hiddenText: "" });
  });

  test("a header and a text box are read", async () => {
    const document = makeHwpDocument(["배도윤"]);
    const shape = { sectionIdx: 0, paraIdx: 1, charOffset: 0, width: 9000, height: 4000, shapeType: "textbox" };
    const { paraIdx, controlIdx } = JSON.parse(document.createShapeControl(JSON.stringify(shape)));
    document.insertTextInCell(0, paraIdx, controlIdx, 0, 0, 0, "글상자");
    document.createHeaderFooter(0, true, 0);
    document.insertTextInHeaderFooter(0, true, 0, 0, 0, "입사 지원서");
    expect((await read(document)).text).toBe("입사 지원서\n배도윤\n글상자");
  });

  test("a file with a password is refused", async () => {
    const bytes = makeHwpDocument(["배도윤"])[`${exportMethod}WithPassword`]("secret");
    await expect(readDocument(bytes)).rejects.toMatchObject({ code: "documentHwpLocked" });
  });

  test("a truncated file is refused", async () => {
    const bytes = makeHwpDocument(["배도윤"])[exportMethod]();
    await expect(readDocument(bytes.subarray(0, 2500))).rejects.toMatchObject({
      code: expect.stringMatching(/Damaged|Unknown/),
    });
  });
});

test("an HWP file saved for distribution is refused", async () => {
  const bytes = Buffer.from(makeHwpDocument(["배도윤"]).exportHwp());
  bytes[bytes.indexOf("HWP Document File") + 36] |= 0b100;
  await expect(readDocument(bytes)).rejects.toMatchObject({ code: "documentHwpLocked" });
});

test("tracked deletions and comments in an HWPX file are left out", async () => {
  const comment =
    "<hp:ctrl><hp:hiddenComment><hp:subList><hp:p><hp:run><hp:t>메모</hp:t></hp:run></hp:p></hp:subList></hp:hiddenComment></hp:ctrl>";
  const section = `<hs:sec><hp:p><hp:run><hp:t>경력 <hp:deleteBegin/>10년<hp:deleteEnd/>3년</hp:t>${comment}</hp:run></hp:p></hs:sec>`;
  expect((await readDocument(await makeZip({ "Contents/section0.xml": section }))).text).toBe("경력 3년");
});
