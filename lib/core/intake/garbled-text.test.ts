import { stringify } from "csv-stringify/sync";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { createTempDirectory } from "#testing/temp-directory";
import { findGarbledText } from "./garbled-text.ts";
import { readApplications } from "./read-applications.ts";

const ENGLISH = "I’m sure that it works.";
const KOREAN = "안녕하세요. 저는 도서관에서 반납 동선을 바꾸었습니다.";

test.each([
  [ENGLISH, "cp949", "cp1252"],
  [ENGLISH, "utf-8", "cp1252"],
  [ENGLISH, "utf-8", "latin1"],
  [ENGLISH, "utf-8", "macroman"],
  [ENGLISH, "utf-8", "cp949"],
  [ENGLISH, "cp1252", "cp949"],
  [ENGLISH, "cp1252", "utf-8"],
  ["We met at the café.", "utf-8", "cp1252"],
  ["They said “yes” to it.", "cp949", "cp1252"],
  ["They said “yes” to it.", "cp1252", "utf-8"],
  [KOREAN, "cp949", "cp1252"],
  [KOREAN, "cp949", "utf-8"],
  [KOREAN, "utf-8", "cp1252"],
  [KOREAN, "utf-8", "cp949"],
  [KOREAN, "cp1252", "cp1252"],
  ["한가람", "cp949", "cp1252"],
])("%j, written in %s and read as %s, is garbled", (text, written, read) => {
  expect(findGarbledText([iconv.decode(iconv.encode(text, written), read)])).toBeDefined();
});

test.each([
  "¡Hola! ¿Qué tal? José’s café, São Paulo, AÇÃO, «déjà vu», „Spaß“, Müller, Þórður, Nguyễn Thị Ân",
  "±5°C, 3½ × 2¼ m², ···· »»»» §§ ©®",
  "정말?? 왜?그랬을까요? 똠얌꿍이 됬습니다. AI뭐든",
  "화면에 Iâ€™m으로 나오던 오류를 고쳤습니다.",
  'I fixed a page that showed "â€™" for an apostrophe.',
])("%j is not garbled", (text) => {
  expect(findGarbledText([text])).toBeUndefined();
});

async function read(rows, written, options) {
  using folder = createTempDirectory();
  return await readApplications(folder.write("table.csv", iconv.encode(stringify(rows), written)), options);
}

const ROWS = [
  ["id", "Why?"],
  ["A1", `${ENGLISH} ${"The team agreed that the night shift had to be planned in the morning. ".repeat(9)}`],
];

test("English in CP949 stops the import, and the message names the setting", async () => {
  await expect(read(ROWS, "cp949")).rejects.toThrow(/Row 2.*I¡¯m.*--encoding/);
});

test("the setting then reads it", async () => {
  expect((await read(ROWS, "cp949", { encoding: "cp949" }))[0].answers[0].text).toContain(ENGLISH);
});

test("a garbled header is named before what follows from it", async () => {
  const rows = [
    ["성명", "지원 동기"],
    ["한가람", "성장"],
  ];
  await expect(read(rows, "cp949", { encoding: "cp1252" })).rejects.toMatchObject({ code: "undecodableHeader" });
});
