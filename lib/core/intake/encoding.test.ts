import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { detectEncoding } from "./encoding.ts";

const PROSE =
  "The team and the manager agreed that the work of the night shift had to be planned in the morning. ".repeat(9);

test.each([
  ["utf-8", `José ${PROSE}`],
  ["cp1252", `José’s café ···· »»»» ${PROSE}`],
  ["cp949", `한가람 ${PROSE}`],
  ["cp949", "똠얌 가게에서 일했습니다."],
])("text in %s is read as it was written: %#", (encoding, text) => {
  const bytes = iconv.encode(text, encoding);
  expect(iconv.decode(bytes, detectEncoding(bytes))).toBe(text);
});
