import { expect, test } from "vitest";
import { findTokenSeparator, resolveWraps, WRAP } from "./wrap.ts";

test.each([
  ["nw94@exam", "ple.com"],
  ["nw94@example.co", "m"],
  ["nw94@example.co", ".kr"],
  ["nw94@", "example.com"],
  ["nora.whit", "lock@example.com"],
  ["Dayton | nora-", "whitlock@example.com | 555-0142"],
  ["linkedin.com/in/nora-", "whitlock"],
  ["https://blog.exam", "ple.com/nora"],
  ["010-2345-", "6789"],
  ["010-2345-67", "89"],
])("%s and %s are one token", (line, next) => {
  expect(findTokenSeparator(line, next, true)).toBe("");
});

test.each([
  ["nw94@example.com", "github.com/nw94"],
  ["nw94@example.com", "python"],
  ["nw94@example.co", "Experience"],
  ["github.com/nw94", "nw94@example.com"],
  ["github.com/nw94", "Skills"],
  ["email", "nw94@example.com"],
  ["010-2345-6789", "nw94@example.com"],
  ["010-2345-6789", "2019"],
])("%s and %s stay apart", (line, next) => {
  expect(findTokenSeparator(line, next, true)).toBeUndefined();
});

test.each([
  [`day-to-${WRAP.tight}day`, "day-to-day"],
  [`cross-${WRAP.tight}functional`, "cross-functional"],
  [`manage-${WRAP.tight}ment`, "management"],
  [`Manag${WRAP.overflow}ement`, "Management"],
  [`Logistics${WRAP.overflow}manager`, "Logistics manager"],
  [`3월 14${WRAP.tight}일`, "3월 14일"],
  [`재고${WRAP.spaced}관리 시${WRAP.tight}스템`, "재고 관리 시스템"],
])("wrap %# resolves to its words", (text, expected) => {
  expect(resolveWraps(text)).toBe(expected);
});
