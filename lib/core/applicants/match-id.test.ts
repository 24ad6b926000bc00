import { expect, test } from "vitest";
import { createIdMatcher, isNameCompatible } from "./match-id.ts";

test.each([
  ["Nora Quill", "QUILL, Nora", true],
  ["한가람", "한 가람", true],
  ["Nora Quill", "", true],
  ["한가람", "한가은", false],
  ["Nora Quill", "Nora", false],
])("names %j and %j are compatible: %s", (first, second, expected) => {
  expect(isNameCompatible(first, second)).toBe(expected);
});

const APPLICANTS = [
  { id: "00001", name: "Ann" },
  { id: "02", name: "Ben" },
  { id: "002", name: "Cy" },
  { id: "3", name: "Di", hasGeneratedId: true },
  { id: "0A", name: "Ed" },
];

test.each([
  ["00001", "Other", "00001"],
  ["1", undefined, "00001"],
  ["1", "Other", undefined],
  ["2", undefined, undefined],
  ["2", "Cy", "002"],
  ["03", "Di", undefined],
  ["A", "Ed", undefined],
])("id %s with name %s matches %s", (id, name, expected) => {
  expect(createIdMatcher(APPLICANTS)(id, name)?.id).toBe(expected);
});

test("a source with two paddings of one number matches only the exact id", () => {
  const sourceIds = ["1", "00001"];
  const matchId = createIdMatcher(APPLICANTS, sourceIds);
  expect(sourceIds.map((id) => matchId(id)?.id)).toEqual([undefined, "00001"]);
});
