import * as fc from "fast-check";
import { expect, test } from "vitest";
import { applyMasks } from "#engines/essay/mask";
import { createMaskedRevision, createTextMasker } from "./masker.ts";
import { maskOtherNames } from "./names/other-names.ts";
import { restoreMasked } from "./restore-masked.ts";

function createMasker(name, text) {
  const revision = createMaskedRevision({ name, role: "", answers: [{ question: "", text }] });
  return createTextMasker(revision, { name });
}

test.each([
  [
    "한보람",
    "아버지께서 운영하시던 영어학원을 도왔습니다.",
    "보람은 영어학원 경험이 있고 보람을 느낌",
    "●●은 ●●●● 경험이 있고 보람을 느낌",
  ],
  [
    "Will Oak",
    "My father runs Oakhollow Bakery.",
    "Will seems keen, and will leave Oakhollow.",
    "●●●● seems keen, and will leave ●●●●●●●●●.",
  ],
  [
    "Nora Quill",
    "I plan routes.",
    "nora grew up in Leeds; her father is a judge.",
    "●●●● grew up in ●●●●●; her father is a ●●●●●.",
  ],
  [
    "Nora Quill",
    "I live at 48 Larkspur Lane, Dunmore.",
    "Lives on Larkspur, in Dunmore.",
    "Lives on ●●●●●●●●, in ●●●●●●●.",
  ],
  ["Nora Quill", "I graduated from St Corwin's College.", "A Corwin graduate.", "A ●●●●●● graduate."],
  ["Tamsin Quill", "I plan routes.", "탐신은 꼼꼼함", "●●은 꼼꼼함"],
  ["표서진", "부모님의 가게인 솔바람세탁소에서 일했습니다.", "표 지원자, 솔바람 근무", "● 지원자, ●●● 근무"],
  ["표서진", "한빛대학교를 졸업했습니다.", "Pyo (seojin.pyo98), 한빛 출신", "●●● (●●●●●●●●●●●●), ●●●●●"],
  ["남궁 하늘", "배송을 맡았습니다.", "하늘은 꼼꼼함. 남궁 지원자", "●●은 꼼꼼함. ●● 지원자"],
  ["이서진", "배송을 맡았습니다.", "이 지원자는 꼼꼼함", "이 지원자는 꼼꼼함"],
  ["May Oak", "May Oak plans routes.", "Started in May 2020.", "Started in May 2020."],
])("typed text about %s", (name, essay, typed, expected) => expect(createMasker(name, essay)(typed)).toBe(expected));

test("other people's names are masked for use beyond the application", () => {
  expect(maskOtherNames("김민수 팀장님과 신입인 후배, my manager Dana Voss")).toBe(
    "●●● 팀장님과 신입인 후배, my manager ●●●●●●●●●",
  );
});

test("an edit of masked text gets the original words back, each in its own phrase", () => {
  const maskText = createMasker("Nora Kemp", "");
  const original = "Ask Nora why. Then ask Kemp how.";
  expect(
    restoreMasked(
      "Then ask ●●●● how, briefly. Ask ●●●● why.",
      [{ stored: original, shown: maskText(original) }],
      maskText,
    ),
  ).toBe("Then ask Kemp how, briefly. Ask Nora why.");
});

test.each([
  ["cut", "Ask ●● why."],
  ["moved to where it would show", "Ask x●●●●x why."],
])("an edit is refused if a mask was %s", (_how, edited) => {
  expect(
    restoreMasked(edited, [{ stored: "Ask Nora why.", shown: "Ask ●●●● why." }], createMasker("Nora Kemp", "")),
  ).toBeUndefined();
});

test("masks are sorted, disjoint and inside the text, and split no character", () => {
  const piece = fc.constantFrom(
    ...[
      "한가람",
      "Garam Han",
      "韓",
      "𠮷",
      "😀",
      "a@b.io",
      "010-0000-1234",
      "한빛대학교",
      "졸업",
      "아버지는",
      "교사이신",
      "부산",
      "출신",
    ],
    ...[
      "성별",
      "관계",
      "성명",
      "부",
      " | ",
      " ",
      "\n",
      "My father is a",
      "é",
      "İ",
      "12 Elm Street",
      "29살",
      "github.com/a",
    ],
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40, size: "max" }), (pieces) => {
      const text = pieces.join("");
      const { masks } = createMaskedRevision({ name: "한가람", role: "", answers: [{ question: "", text }], cv: text });
      for (const spans of masks) {
        expect(spans.every(([start, end], index) => (spans[index - 1]?.[1] ?? 0) <= start && start < end)).toBe(true);
        const masked = applyMasks(text, spans);
        expect([masked.length, masked.isWellFormed()]).toEqual([text.length, true]);
      }
    }),
    { seed: 4, numRuns: 300 },
  );
});
