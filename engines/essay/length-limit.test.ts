import { expect, test } from "vitest";
import { findLengthLimit, measureLength } from "./length-limit.ts";

test.each([
  ["지원 동기를 쓰십시오. (800자 이내)", { unit: "characters", max: 800 }],
  ["성장 과정 (최소 30자 / 1000자 제한)", { unit: "characters", min: 30, max: 1000 }],
  ["성장 과정 (최소 100자, 최대 1,500자 입력가능)", { unit: "characters", min: 100, max: 1500 }],
  ["포부 [100~1000자]", { unit: "characters", min: 100, max: 1000 }],
  ["200자 이상 600자 이하로 쓰십시오", { unit: "characters", min: 200, max: 600 }],
  ["300자이상", { unit: "characters", min: 300 }],
  ["1천자 이내", { unit: "characters", max: 1000 }],
  ["한글 500자, 영문 1000자", { unit: "characters", max: 1000 }],
  ["글자수 제한: 700", { unit: "characters", max: 700 }],
  ["경험 (2000Byte)", { unit: "bytes", max: 2000 }],
  ["Why us? (max 300 words)", { unit: "words", max: 300 }],
  ["Write between 100 and 250 words.", { unit: "words", min: 100, max: 250 }],
  ["At least 50 words and no more than 200 words.", { unit: "words", min: 50, max: 200 }],
  ["Keep to the 1,500-character limit.", { unit: "characters", max: 1500 }],
])("reads the limit in %s", (question, limit) => {
  expect(findLengthLimit(question)).toEqual(limit);
});

test.each(["지원 동기 (700)", "2024 자기소개서", "500자 내외", "About 300 words", "Describe yourself in 3 words.", ""])(
  "finds no firm limit in %s",
  (question) => {
    expect(findLengthLimit(question)).toBeUndefined();
  },
);

test("the measured length ranges over the ways in which forms count", () => {
  expect(measureLength("가나 a\n😀", "characters")).toEqual({ least: 4, most: 8 });
  expect(measureLength("가나 a\nb", "bytes")).toEqual({ least: 6, most: 11 });
  expect(measureLength("A well-known fact - really", "words")).toEqual({ least: 4, most: 5 });
  expect(measureLength("", "words")).toEqual({ least: 0, most: 0 });
});
