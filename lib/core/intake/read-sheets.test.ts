import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readSheets } from "./read-applications.ts";

const HEADER = ["ID", "Name", "Question", "Answer"];

test("however ids, names and questions are mixed up, each answer is read once or its row is named", async () => {
  const row = fc.tuple(
    fc.constantFrom("", "1", "2", "a", "A"),
    fc.constantFrom("", "Kim", "Lee"),
    fc.constantFrom("", "Why?", "Describe a problem that you solved."),
  );
  await fc.assert(
    fc.property(fc.array(row, { maxLength: 12 }), (labels) => {
      const rows = [["0", "Park", "Why?"], ...labels].map((cells, at) => [...cells, String(at + 2)]);
      const { applications, problems } = readSheets([{ name: "", rows: [HEADER, ...rows] }]);
      const read = applications.flatMap(({ answers }) => answers.map(({ text }) => text));
      expect([...read, ...problems.map(({ values }) => values.row)].sort()).toEqual(
        rows.map((cells) => cells[3]).sort(),
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a table whose every row is broken is not called empty", () => {
  const { problems } = readSheets([{ name: "", rows: [HEADER, ["1", "Kim", "Why?", "a".repeat(100_001)]] }]);
  expect(problems.map(({ code }) => code)).toEqual(["answerTooLong", "everyRowBroken"]);
});
