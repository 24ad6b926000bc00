import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { filterSchema, MAX_QUERY_LENGTH, selectionSchema } from "./filter.ts";

const parseSelection = (filter) => selectionSchema.safeParse({ cycleId: randomUUID(), filter });

test("a query of over 100 characters stays in the selection", () => {
  const q = "물류".repeat(51);
  expect(parseSelection({ q }).data.filter.q).toBe(q);
});

test.each([
  { q: "가".repeat(MAX_QUERY_LENGTH + 1) },
  { q: ["물류", "재고"] },
  { q: "\0" },
  { role: "sales" },
  { reader: "1" },
  { reading: "all" },
  { decision: "declined" },
  { outcome: "error" },
  { gate: "open" },
  { flag: "true" },
  { decison: "hold" },
])("a selection with the filter %j is rejected", (filter) => {
  expect(parseSelection(filter).success).toBe(false);
});

test("blank form fields and an invalid page number are ignored", () => {
  expect(filterSchema.parse({ q: " ", role: "", decision: "", page: "0" })).toEqual(filterSchema.parse({}));
});
