import { expect, test } from "vitest";
import { normalizeText } from "./normalize-text.ts";

test.each([
  "900101-1234567",
  "9001011234567",
  "900101 1234567",
  "900101 – 1234567",
  "900101-\n1234567",
  "900101-1******",
  "９００１０１－１２３４５６７",
  "9 | 0 | 0 | 1 | 0 | 1 | - | 1 | 2 | 3 | 4 | 5 | 6 | 7",
  "9 0 0 1 0 1 - 5 2 3 4 5 6 7",
])("%j is blanked", (number) => expect(normalizeText(`저는 ${number}입니다`)).toBe("저는 ******-*******입니다"));

test("a partial number is blanked after its label", () => {
  expect(normalizeText("주민등록번호: 900101-1")).toBe("주민등록번호: ******-*******");
});

test.each([
  "바코드 8801011234567",
  "1001011234567원",
  "2019.03.01 - 2021.12.31",
  "901301-1234567",
  "2603021000001",
  "2603021000001.pdf",
  "12 | 10 | 11 | 12 | 14 | 15 | 3",
])("%j stays", (text) => expect(normalizeText(text)).toBe(text));
