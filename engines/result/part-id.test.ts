import { expect, test } from "vitest";
import {
  buildPartId,
  buildSummaryId,
  findPartStage,
  getAnnotatedPartId,
  getAnswerIndex,
  getJournalPartId,
  OVERALL_SUMMARY_ID,
  parsePartId,
} from "./part-id.ts";

test.each([
  ["summary:0", "summary", 0, "summary"],
  ["keywords:2", "keywords", 2, "summary"],
  ["evidence:problem-solving", "evidence", "problem-solving", "evidence"],
  ["questions:delivery", "questions", "delivery", "questions"],
  ["criterion:7b32f0aa7288", "criterion", "7b32f0aa7288", "screening"],
  ["brief", "brief", undefined, "screening"],
])("builds and parses %s, and finds its stage", (id, kind, key, stage) => {
  expect(buildPartId(kind, key)).toBe(id);
  expect(parsePartId(id)).toEqual({ kind, key: String(key ?? "") });
  expect(findPartStage(id)).toBe(stage);
});

test("an unknown kind has no stage", () => {
  expect(findPartStage("sentence:3")).toBeUndefined();
});

test("a summary id holds an answer index, except the overall summary's", () => {
  expect(OVERALL_SUMMARY_ID).toBe("summary:overall");
  expect(getAnswerIndex(parsePartId(OVERALL_SUMMARY_ID))).toBeUndefined();
  expect(getAnswerIndex(parsePartId(buildSummaryId(0)))).toBe(0);
});

test("keywords are journalled under their answer's summary", () => {
  expect(["keywords:1", "summary:1", "brief"].map(getJournalPartId)).toEqual(["summary:1", "summary:1", "brief"]);
});

test.each([
  ["mark", "delivery", "evidence:delivery"],
  ["dismissal", "delivery", "evidence:delivery"],
  ["correction", "summary:0", "summary:0"],
  ["helpful", "brief", "brief"],
])("a %s on %s annotates the part %s", (kind, target, expectedId) => {
  expect(getAnnotatedPartId({ kind, target })).toBe(expectedId);
});
