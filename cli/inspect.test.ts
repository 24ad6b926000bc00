import { expect, test } from "vitest";
import { ENGLISH } from "#testing/applicants";
import { makeDocx, makePdf, makeZip, SCAN } from "#testing/documents";
import { makeHwpDocument } from "#testing/hwp";
import { runMitjul } from "#testing/mitjul-process";
import { createTempDirectory, toAnswerRows } from "#testing/temp-directory";

const CV = ["Jane Doe", "jane.doe@example.com", "Experience", "Planner, Oakhollow Dairy, 2021 to 2025"];
const TABLE = toAnswerRows([
  {
    id: "jane.doe@example.com",
    name: "Jane Doe",
    role: "Planner",
    answers: [{ question: "Why us?", text: "Colleagues at Oakhollow Dairy asked Jane to plan their routes." }],
  },
]);

async function inspectFile(name, content, ...flags) {
  using directory = createTempDirectory();
  const result = await runMitjul(["inspect", directory.write(name, content), ...flags]);
  const lines = flags.includes("--json") ? result.stdout.split("\n").filter(Boolean) : [];
  return { ...result, applicants: lines.map((line) => JSON.parse(line)) };
}

test.each([
  ["7.txt", () => CV.join("\n")],
  ["7.csv", () => makePdf([CV])],
  ["7", () => makeDocx(CV)],
  ["7.hwp", () => Buffer.from(makeHwpDocument(CV).exportHwp())],
  ["7.hwpx", () => Buffer.from(makeHwpDocument(CV).exportHwpx())],
])("%s is read as a CV, by its content", async (name, makeContent) => {
  expect(await inspectFile(name, await makeContent(), "--json")).toMatchObject({
    code: 0,
    stderr: "",
    applicants: [
      {
        id: "7",
        name: "Jane Doe",
        answers: [{ kind: "cv", text: expect.stringContaining("Oakhollow Dairy") }],
        flags: [],
      },
    ],
  });
});

test("delimited text is a table, whatever its extension", async () => {
  const { applicants } = await inspectFile("export.txt", toAnswerRows([ENGLISH]), "--json");
  expect(applicants).toMatchObject([{ id: ENGLISH.id, name: ENGLISH.name, answers: ENGLISH.answers }]);
});

test("a ZIP's unreadable files and uncertain names are reported on stderr", async () => {
  const zip = await makeZip({ "1/cv.txt": "Skills\nIda Voss\nPlanner", "2.txt": "SQL", "3.pdf": makePdf([SCAN]) });
  const { code, stderr, applicants } = await inspectFile("cvs.zip", zip, "--json");
  expect([code, applicants.map(({ id }) => id)]).toEqual([1, ["1", "2"]]);
  expect(stderr).toMatch(/"3.pdf": This file is a scan.*"1\/cv.txt": The name is uncertain.*"2.txt": No name/s);
});

test.each([
  ["Jane Doe.txt", CV.join("\n"), "--json"],
  ["Jane Doe.txt", CV.join("\n"), "--no-blind"],
  ["table.csv", TABLE, "--json"],
  ["table.csv", TABLE, "--no-blind"],
])("--masked prints neither the name nor the address in %s (%#)", async (name, content, flag) => {
  const { stdout, stderr } = await inspectFile(name, content, "--masked", flag);
  expect(stdout).toContain("Oakhollow Dairy");
  expect(stdout + stderr).not.toMatch(/jane/i);
});
