import { expect, test } from "vitest";
import { SHORTCUTS } from "./shortcuts.tsx";

test("no key code is bound to two shortcuts", () => {
  const codes = SHORTCUTS.flatMap((shortcut) => shortcut.codes);
  expect(new Set(codes).size).toBe(codes.length);
});
