import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { KOREAN } from "#testing/applicants";
import { createTempDirectory, toAnswerRows } from "#testing/temp-directory";
import { readApplications } from "./read-applications.ts";

const [first, second] = KOREAN.answers.map(({ question, text }) => ({ question, text: text.replace("🚚 ", "똠 됬 ") }));
const EXPECTED = [{ ...KOREAN, id: "007", answers: [first, second] }];
const WIDE = [
  ["수험번호", "성명", "이메일", "지원분야", first.question, second.question],
  ["007", "한가람", "", "물류", first.text, ""],
];

async function read(content, options) {
  using folder = createTempDirectory();
  return await readApplications(folder.write("table.csv", content), options);
}

test.each([
  ["a row for each applicant", WIDE],
  ["a row for each answer", toAnswerRows(EXPECTED)],
  [
    "question and answer pairs",
    [
      ["ID", "이름", "직무", "문항1", "답변1", "문항2", "답변2"],
      ["007", "한가람", "물류", first.question, first.text, second.question, ""],
    ],
  ],
  ["a title and empty rows", [["2027 상반기 지원자"], [], WIDE[0], [], WIDE[1], ["", ""]]],
  [
    "a two-row merged header",
    [[...WIDE[0].slice(0, 4), "자기소개서", ""], ["", "", "", "", first.question, second.question], WIDE[1]],
  ],
  [
    "merged pairs",
    [
      ["ID", "NAME", "Role", "문항 1", "", "문항 2", ""],
      ["", "", "", "질문", "답변", "질문", "답변"],
      ["007", "한가람", "물류", first.question, first.text, second.question, ""],
    ],
  ],
  [
    "questions above answers and their lengths",
    [
      ["ID", "이름", "직무", first.question, "", second.question, ""],
      ["", "", "", "답변", "글자수", "답변", "글자수"],
      ["007", "한가람", "물류", first.text, "180", "", "0"],
    ],
  ],
  ["merged ids", toAnswerRows(EXPECTED).map((row, index) => (index > 1 ? ["", "", "", ...row.slice(3)] : row))],
  [
    "all answers in one cell",
    [
      ["수험번호", "성명", "직무", "자기소개서"],
      ["007", "한가람", "물류", `1. ${first.question}\n${first.text}\n\n2. ${second.question}`],
    ],
  ],
  [
    "labelled answers in one cell",
    [
      ["수험번호", "성명", "직무", "자기소개서"],
      ["007", "한가람", "물류", `[문항 1] ${first.question}\n답변: ${first.text}\n[문항 2] ${second.question}`],
    ],
  ],
  [
    "empty columns and a total",
    [...WIDE.map((row) => ["", row[0], "", ...row.slice(1), ""]), ["", "합계", "", "1", "", "", "", "", ""]],
  ],
  ...["<br>", "<BR />\n", "_x000D_\n", "\r"].map((mark) => [
    `${JSON.stringify(mark)} for a line break`,
    WIDE.map((row) => row.map((cell) => cell.replace("\n", mark))),
  ]),
  ["semicolons", stringify(WIDE, { delimiter: ";" })],
  ["UTF-16 with tabs", iconv.encode(stringify(WIDE, { delimiter: "\t" }), "utf16")],
  ["CP949 with CRLF", iconv.encode(stringify(WIDE).replaceAll("\n", "\r\n"), "cp949")],
  ["decomposed Hangul", stringify(WIDE).normalize("NFD")],
])("reads %s", async (_shape, content) => {
  expect(await read(content)).toEqual(EXPECTED);
});

test.each([[WIDE], [toAnswerRows(EXPECTED)]])("reads a workbook, even one named .csv", async (rows) => {
  using folder = createTempDirectory();
  await writeWorkbook(rows).toFile(join(folder.path, "table.csv"));
  expect(await readApplications(join(folder.path, "table.csv"))).toEqual(EXPECTED);
});

test.each([
  ["noApplicants", ""],
  ["noApplicants", [WIDE[0]]],
  [
    "noAnswerColumns",
    [
      ["id", "name"],
      ["1", "Kim"],
    ],
  ],
  [
    "noIdColumn",
    [
      ["Question", "Answer"],
      ["Why?", "Because."],
    ],
  ],
  [
    "questionWithoutAnswer",
    [
      ["id", "문항1", "답변1", "문항2"],
      ["1", "왜?", "그냥", "어떻게?"],
    ],
  ],
  [
    "unnamedColumn",
    [
      ["id", "", "Why?"],
      ["1", first.text, "Because."],
    ],
  ],
  [
    "noHeader",
    [
      ["1", first.text],
      ["2", first.text],
    ],
  ],
  ["duplicateId", [...toAnswerRows(EXPECTED), toAnswerRows(EXPECTED)[1]]],
  ["duplicateId", [...WIDE, WIDE[1]]],
  ["missingId", [WIDE[0], ["", ...WIDE[1].slice(1)]]],
  ["raggedRow", [WIDE[0], [...WIDE[1], "spilled"]]],
  ["shiftedRow", [WIDE[0], [first.text, ...WIDE[1].slice(1)]]],
  ["unclosedQuote", 'id,Why?\n1,"Because'],
  [
    "answerTooLong",
    [
      ["id", "Why?"],
      ["1", "a".repeat(100_001)],
    ],
  ],
  ["oldOrEncryptedWorkbook", Buffer.from("d0cf11e0a1b11ae1", "hex")],
  ["notATable", Buffer.from("89504e470d0a1a0a0000000d49484452", "hex")],
  ["damagedWorkbook", Buffer.from("504b0304ffffffff", "hex")],
])("refuses with %s", async (code, content) => {
  await expect(read(content)).rejects.toMatchObject({ code });
});

const TWO_ROLES = [
  {
    id: "1",
    name: "",
    role: "물류",
    answers: [
      { question: "왜 지원했나요?", text: "가" },
      { question: "창고 경험은?", text: "나" },
    ],
  },
  {
    id: "2",
    name: "",
    role: "영업",
    answers: [
      { question: "왜 지원했나요?", text: "다" },
      { question: "판매 경험은?", text: "라" },
    ],
  },
];

test("another role's questions were not asked, with or without an id column", async () => {
  const rows = [
    ["id", "직무", "왜 지원했나요?", "창고 경험은?", "판매 경험은?"],
    ["1", "물류", "가", "나", ""],
    ["2", "영업", "다", "", "라"],
  ];
  expect(await read(rows)).toEqual(TWO_ROLES);
  expect(await read(rows.map((row) => row.slice(1)))).toEqual(
    TWO_ROLES.map((application) => ({ ...application, hasGeneratedId: true })),
  );
});

test("a sheet for each role, beside a cover sheet", async () => {
  using folder = createTempDirectory();
  const sheets = TWO_ROLES.map(({ id, role, answers }) => ({
    sheet: role,
    data: [
      ["id", ...answers.map(({ question }) => question)],
      [Number(id), ...answers.map(({ text }) => text)],
    ],
  }));
  await writeWorkbook([{ sheet: "안내", data: [["문의는 인사팀으로 해 주세요"]] }, ...sheets]).toFile(
    join(folder.path, "table.xlsx"),
  );
  expect(await readApplications(join(folder.path, "table.xlsx"))).toEqual(TWO_ROLES);
});

test("a guess can be corrected, and broken rows excluded", async () => {
  const rows = [["Ref", "Team", "Notes"], ["A-1", "Sales", "Short."], ["A-2"]];
  const options = { columns: { ref: "id", B: "role", Notes: "answer" }, excludeBrokenRows: true };
  expect(await read(rows, options)).toMatchObject([
    { id: "A-1", role: "Sales", answers: [{ question: "Notes", text: "Short." }] },
  ]);
  await expect(read(rows, { columns: { Missing: "id" } })).rejects.toMatchObject({ code: "noSuchColumn" });
});

test("two columns chosen as the id are refused", async () => {
  await expect(read(WIDE, { columns: { A: "id", B: "id" } })).rejects.toMatchObject({ code: "ambiguousColumn" });
});

test("a workbook that claims to unzip hugely is refused unread", async () => {
  const bytes = await writeWorkbook(WIDE).toBuffer();
  bytes.writeUInt32LE(4e9, bytes.indexOf("PK\x01\x02", 0, "latin1") + 24);
  await expect(read(bytes)).rejects.toMatchObject({ code: "fileTooLarge" });
});
