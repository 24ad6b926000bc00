import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { createTempDirectory } from "#testing/temp-directory";
import { readApplications } from "./read-applications.ts";

const TABLE = `<table>
  <tr><th rowspan=2>수험번호<th rowspan="2">성명<th colspan="2">자기소개서
  <tr><th>지원 동기</th><th>입사 후 포부</th></tr>
  <tr><td>007</td><td> 한가람 </td><td>R&amp;D를 <b>배우고</b>
    싶습니다.<br style="mso-data-placement:same-cell">둘째 줄입니다.</td><td>&nbsp;</td></tr>
</table>`;

async function read(content) {
  using folder = createTempDirectory();
  return await readApplications(folder.write("table.xls", content));
}

test.each([
  ["a bare table", TABLE],
  [
    "a page in CP949",
    iconv.encode(`<html><head><style>td { color: red }</style></head><body>${TABLE}</body></html>`, "cp949"),
  ],
  ["a table after a title table", `<!DOCTYPE html><table><tr><td>지원자 명단</td></tr></table>${TABLE}`],
  ["a table inside a layout table", `<table><tr><td>${TABLE}</td></tr></table>`],
])("reads %s saved as .xls", async (_layout, content) => {
  const answers = [
    { question: "지원 동기", text: "R&D를 배우고 싶습니다.\n둘째 줄입니다." },
    { question: "입사 후 포부", text: "" },
  ];
  expect(await read(content)).toEqual([{ id: "007", name: "한가람", role: "", answers }]);
});

test.each([
  "<html><body>Please sign in.</body></html>",
  '<?xml version="1.0"?><Workbook><Worksheet><Table><Row/></Table></Worksheet></Workbook>',
  "MIME-Version: 1.0\nX-Document-Type: Workbook",
  "<div>".repeat(1000),
])("refuses markup with no table to read: %#", async (content) => {
  await expect(read(content)).rejects.toMatchObject({ code: "unreadableWebPage" });
});
