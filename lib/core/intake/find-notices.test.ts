import { expect, test } from "vitest";
import { readSheets } from "./read-applications.ts";

const ESSAY = {
  question: "Why do you want this job?",
  text: "I rebuilt the returns desk at our library. The queue fell by half.",
};
const EMAIL = { kind: "email", value: "applicant@example.com" };

const read = (rows, options) => readSheets([{ name: "", rows }], options);

const FIELDS_AS_ANSWERS = [
  ["Candidate ID", "Question", "Answer"],
  ["C1", "What is your full name?", "Imogen Thale"],
  ["C1", "Which position are you applying for?", "Planner"],
  ["C1", "Email", EMAIL.value],
  ["C1", "How would you describe your gender identity?", "Woman"],
  ["C1", "Will you need a visa?", "No"],
  ["C1", ESSAY.question, ESSAY.text],
];

test("with a row for each answer, a form's fields are not essays", () => {
  expect(read(FIELDS_AS_ANSWERS)).toMatchObject({
    applications: [{ name: "Imogen Thale", role: "Planner", answers: [ESSAY], knownValues: [EMAIL] }],
    notices: [{ code: "fieldsSeparated", values: { count: 5 } }],
  });
});

test("keepFields reads every row as an essay", () => {
  const { applications } = read(FIELDS_AS_ANSWERS, { keepFields: true });
  expect(applications[0].answers).toHaveLength(6);
});

test.each([
  [
    [
      ["id", "Why?"],
      ["A1", "Because."],
    ],
    { code: "noNameColumn" },
  ],
  [
    [
      ["id", "Name", "Why?"],
      ["A1", "Wen", "Because."],
      ["A2", "", "Because."],
    ],
    { code: "missingNames", values: { count: 1, ids: "A2" } },
  ],
  [
    [
      ["Name", "Why?", "Notes"],
      ["Wen", "Because.", ESSAY.text],
    ],
    { code: "unreadProse", values: { count: 1, list: "C “Notes”" } },
  ],
])("gives a notice: %#", (rows, notice) => {
  expect(read(rows).notices).toEqual([notice]);
});
