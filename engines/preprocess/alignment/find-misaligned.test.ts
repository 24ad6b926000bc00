import { expect, test } from "vitest";
import type { Application } from "#engines/essay/revision";
import { readApplications } from "#lib/core/intake/read-applications";
import { findMisaligned } from "./find-misaligned.ts";

const korean = await readApplications("public/samples/invented-korean.csv");
const english = await readApplications("public/samples/invented-english.csv");

const apply = (...pairs: [question: string, text: string][]): Application => ({
  id: "1",
  name: "",
  role: "",
  answers: pairs.map(([question, text]) => ({ question, text })),
});
/** Puts under each question the answer that `sources` names; -1 leaves it blank. */
const moveAnswers = (application: Application, sources: number[]): Application => ({
  ...application,
  answers: application.answers.map(({ question }, index) => ({
    question,
    text: application.answers[sources[index] ?? index]?.text ?? "",
  })),
});
const findFlagged = (applications: Application[]): number[] =>
  findMisaligned(applications).flatMap((answers, index) => (answers.length ? [index] : []));

test("aligned applicants are not flagged, together or individually", () => {
  expect(findFlagged([...korean, ...english])).toEqual([]);
  expect([...korean, ...english].flatMap((application) => findFlagged([application]))).toEqual([]);
});

test("a rotated, a swapped and a shifted row are found among aligned ones", () => {
  const faults = [
    [3, 0, 1, 2],
    [2, 1, 0, 3],
    [-1, 0, 1, 2],
  ];
  const found = findMisaligned(korean.map((application, index) => moveAnswers(application, faults[index] ?? [])));
  expect(found.slice(0, 3)).toEqual([
    [0, 1, 2, 3],
    [0, 2],
    [1, 2, 3],
  ]);
  expect(found.slice(3).flat()).toEqual([]);
});

test("a shifted header flags every row but the one that is right", () => {
  const table = korean.map((application, index) => (index ? moveAnswers(application, [1, 2, 3, 0]) : application));
  expect(findFlagged(table)).toEqual([...korean.keys()].slice(1));
});

test("rows beyond the sample are checked too", () => {
  const table = Array.from({ length: 60 }, () => korean).flat();
  const wrong = [...table.keys()].filter((index) => index % 101 === 0);
  expect(
    findFlagged(table.map((row, index) => (wrong.includes(index) ? moveAnswers(row, [3, 0, 1, 2]) : row))),
  ).toEqual(wrong);
});

test("a single applicant is flagged if an answer repeats another question", () => {
  const aligned = apply(
    ["Which tool would you keep?", "Q1. Which tool would you keep? A pencil, since it never needs charging."],
    ["Where do you think best?", "On the slow train along the coast."],
  );
  expect(findMisaligned([aligned])).toEqual([[]]);
  expect(findMisaligned([moveAnswers(aligned, [1, 0])])).toEqual([[0, 1]]);
});

test("stated length limits distinguish otherwise identical questions", () => {
  const text = "창고에서 상자를 세었습니다. ";
  const aligned = apply(
    ["가 (50~100자)", text.repeat(6)],
    ["나 (300~400자)", text.repeat(24)],
    ["다 (800~1000자)", text.repeat(60)],
  );
  expect(findFlagged([aligned])).toEqual([]);
  expect(findFlagged([moveAnswers(aligned, [2, 0, 1])])).toEqual([0]);
});

test("a question left blank attracts no other answer", () => {
  const table = korean.map((application, index) => moveAnswers(application, [0, 1, 2, 3].with(index % 4, -1)));
  expect(findFlagged(table)).toEqual([]);
});

test("no applicants, no answers, blank answers and fifty answers raise no flag", () => {
  const fifty = apply(
    ...Array.from({ length: 50 }, (_, index): [string, string] => [
      `문항 ${index}`,
      korean[index % 20]?.answers[0]?.text ?? "",
    ]),
  );
  expect(findMisaligned([])).toEqual([]);
  expect(findMisaligned([apply(), apply(["동기", "좋아서"]), apply(["", ""], ["", ""]), fifty])).toEqual([
    [],
    [],
    [],
    [],
  ]);
  expect(findFlagged(korean.map((application) => moveAnswers(application, [-1, -1, -1, -1])))).toEqual([]);
  expect(findFlagged(korean.map(() => fifty))).toEqual([]);
});
