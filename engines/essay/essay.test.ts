import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createMaskedRevision } from "#engines/masking/masker";
import { createEssayView } from "./essay.ts";
import { normalizeText } from "./normalize-text.ts";

const createTestRevision = (text, name = "") =>
  createMaskedRevision({ name, role: "", answers: [{ question: "", text }] });
const maskText = (text, name) => createEssayView(createTestRevision(text, name), "masked").answers[0].text;

test("text is composed, its line ends unified and a resident number blanked", () => {
  expect(normalizeText(` ${"한글".normalize("NFD")}\r\n둘\r셋\0 900101-1234567 `)).toBe("한글\n둘\n셋 ******-*******");
});

test("the masked view hides contacts and the applicant's name, and nothing else", () => {
  expect(maskText("한가람입니다. 010-0000-1234, a@example.com로 2019-2023 연락", "한가람")).toBe(
    "●●●입니다. ●●●●●●●●●●●●●, ●●●●●●●●●●●●●로 2019-2023 연락",
  );
  expect(maskText("Ask for Will, who will park at +1 202 555 0100.", "Will Shaw")).toBe(
    "Ask for ●●●●, who will park at ●●●●●●●●●●●●●●●.",
  );
});

test("both views have the same length and the same sentences", async () => {
  const piece = fc.constantFrom("한가람", "a@example.com", "010-0000-1234", "😀", ". ", "\n", "했습니다", " ", "Then");
  await fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const revision = createTestRevision(pieces.join(""), "한가람");
      const [stored, hidden] = [createEssayView(revision, "stored"), createEssayView(revision, "masked")];
      expect(hidden.answers[0].text).toHaveLength(stored.answers[0].text.length);
      expect(hidden.answers[0].text).not.toContain("a@example.com");
      expect(hidden.sentences.map(({ start, end }) => [start, end])).toEqual(
        stored.sentences.map(({ start, end }) => [start, end]),
      );
    }),
    { seed: 2, numRuns: 500 },
  );
});

test.each([
  ["[현장에서 찾은 답]", "heading"],
  ['"끝까지 파고듭니다"', "heading"],
  ["고객의 목소리를 듣겠습니다.", "pledge"],
  ["I will listen to every customer.", "pledge"],
  ["재고를 줄였고 앞으로도 줄이겠습니다.", "statement"],
  ["I led the migration and I will keep leading it.", "statement"],
  ["- Led the night shift", "statement"],
])("%s is a %s", (text, kind) => {
  expect(createEssayView(createTestRevision(text), "masked").sentences[0].kind).toBe(kind);
});
