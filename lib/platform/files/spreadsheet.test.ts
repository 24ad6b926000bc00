import { randomUUID } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { readSheet } from "read-excel-file/node";
import { expect, test } from "vitest";
import { toCsv, toXlsx } from "./spreadsheet.ts";

async function* streamRows(rows) {
  yield* rows;
}

test("a workbook keeps strings as text and numbers as numbers, in their columns", async () => {
  const header = Array.from({ length: 30 }, (_, column) => `열 ${column}`);
  const row = ["00412", "=SUM(1)", null, 3, '<a href="x">&amp;</a>', "첫 줄\n둘째 줄 😀", ...header.slice(6)];
  expect(await readSheet(await buffer(toXlsx(streamRows([header, row]))))).toEqual([header, row]);
});

test.each([toCsv, toXlsx])("$name reads rows lazily, and closes its source when the consumer stops", async (write) => {
  const { promise: stopped, resolve } = Promise.withResolvers();
  async function* generateEndlessRows() {
    let count = 0;
    try {
      for (; ; count++) yield [randomUUID()];
    } finally {
      resolve(count);
    }
  }
  let byteCount = 0;
  for await (const chunk of write(generateEndlessRows())) {
    byteCount += chunk.length;
    if (byteCount > 100_000) break;
  }
  expect(await stopped).toBeLessThan(100_000);
});

test.each([toCsv, toXlsx])("$name propagates a row source's error instead of ending normally", async (write) => {
  async function* generateFailingRows() {
    yield ["id"];
    throw new Error("database gone");
  }
  await expect(buffer(write(generateFailingRows()))).rejects.toThrow("database gone");
});
