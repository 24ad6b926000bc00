import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseSearchWords } from "./parse-query.ts";

test.each([
  ["엑셀로 물류도 팀을", "엑셀 물류 팀"],
  ["현장에서의 인턴으로서 품질만큼은 고객들에게", "현장 인턴 품질 고객"],
  ["팀은 돈이 글로 앱과 웹에서", "팀 돈 글 앱 웹"],
  ["개선했습니다 협업하는 물류라는 성실한", "개선 협업 물류 성실"],
  ["SQL도 Python으로 C++로 C#을 100%를", "sql python c++ c# 100%"],
  ["쿠버네티스로 노션도 매트랩까지 태블로를", "쿠버네티스 노션 매트랩 태블로"],
  ["물류, 재고", "물류 재고"],
  ["물류와,재고를·구매/영업도.", "물류 재고 구매 영업"],
  [`"물류" & '엑셀'로 (재고)를`, "물류 엑셀 재고"],
  ["물류 물류를", "물류"],
])("%s is searched as %s", (query, expected) => {
  expect(parseSearchWords(query)).toEqual(expected.split(" "));
});

test.each([
  "전문가 만족도 신뢰도 이해도 제주도 길이 수로 회의 결과 디자인 태블로",
  "정은 하은 지은 박지만",
  "c++ c# .net node.js ci/cd r&d 1,000 a-001 o'brien kim@example.com",
  "% ,",
])("%s is searched as typed", (query) => {
  expect(parseSearchWords(query)).toEqual(query.split(" "));
});

test("a query has at least one word, and each word is a substring of it", () => {
  const unit = fc.constantFrom(..."팀을도로에서들했다물류ㄴa1😀 ,.'()/+%");
  const queries = fc.string({ unit, minLength: 1 }).filter((query) => query.trim() !== "");
  fc.assert(
    fc.property(queries, (query) => {
      const words = parseSearchWords(query);
      expect(words).not.toEqual([]);
      expect(words.filter((word) => !word || !query.includes(word))).toEqual([]);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
