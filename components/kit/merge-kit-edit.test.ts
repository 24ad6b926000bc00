import { expect, test } from "vitest";
import { mergeKitEdit } from "./merge-kit-edit.tsx";

/** In "a1 b1", each word is a question's text, and its first letter is the key. */
const createKit = (text, day = null) => ({
  day,
  questions: text.split(" ").map((main) => ({ key: main[0], main, probes: [], cites: [] })),
});

test.each([
  ["both add a question", "a1 b1 c1", "a1 b1 d1", "a1 b1 c1 d1"],
  ["each edits another question", "a2 b1", "a1 b2", "a2 b2"],
  ["both edit one question", "a2 b1", "a3 b1", "a3 a2 b1"],
  ["both make the same edit", "a2 b1", "a2 b1", "a2 b1"],
  ["each removes a question that the other edits", "a2", "b2", "a2 b2"],
  ["the colleague removes an unedited question", "a1 b1 c1", "a1", "a1 c1"],
])("no text is lost if %s", (_description, local, remote, expected) => {
  const { questions } = mergeKitEdit(createKit("a1 b1"), createKit(local), createKit(remote));
  expect(questions.map(({ main }) => main).join(" ")).toBe(expected);
  expect(new Set(questions.map(({ key }) => key)).size).toBe(questions.length);
});

test("the colleague's day applies unless the edit changes it", () => {
  const [base, remote] = [createKit("a1"), createKit("a1", "2030-03-02")];
  expect(mergeKitEdit(base, base, remote).day).toBe("2030-03-02");
  expect(mergeKitEdit(base, createKit("a1", "2030-03-03"), remote).day).toBe("2030-03-03");
});
