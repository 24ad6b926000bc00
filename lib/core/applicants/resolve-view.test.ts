import { expect, test } from "vitest";
import { SCOPE_PERMISSIONS } from "#lib/core/auth/scopes";
import { authorizeUnmasked, resolveView } from "./resolve-view.ts";

const createKeyActor = (via, scope) => ({ role: "admin", key: { via, permissions: SCOPE_PERMISSIONS[scope] } });
const ACTORS = {
  admin: { role: "admin" },
  recruiter: { role: "recruiter" },
  evaluator: { role: "evaluator" },
  readKey: createKeyActor("api", "read"),
  unmaskedKey: createKeyActor("api", "unmasked"),
  mcpKey: createKeyActor("mcp", "mcp"),
  mcpKeyWithUnmaskedScope: createKeyActor("mcp", "unmasked"),
};

test.each([
  ["admin", "stored", "stored"],
  ["recruiter", "stored", "stored"],
  ["evaluator", "masked", "stored"],
  ["readKey", "masked", "masked"],
  ["unmaskedKey", "stored", "stored"],
  ["mcpKey", "masked", "masked"],
  ["mcpKeyWithUnmaskedScope", "masked", "masked"],
])("%s gets the %s view in a blind cycle, and the %s view otherwise", (name, blindView, nonBlindView) => {
  expect(resolveView(ACTORS[name], { blind: true })).toBe(blindView);
  expect(resolveView(ACTORS[name], { blind: false })).toBe(nonBlindView);
  expect(resolveView(ACTORS[name])).toBe(blindView);
});

test("asEvaluator masks a recruiter's view only in a blind cycle", () => {
  expect(resolveView(ACTORS.recruiter, { blind: true, asEvaluator: true })).toBe("masked");
  expect(resolveView(ACTORS.recruiter, { blind: false, asEvaluator: true })).toBe("stored");
});

test("authorizeUnmasked throws for every actor that can get the masked view", () => {
  expect(() => authorizeUnmasked(ACTORS.recruiter)).not.toThrow();
  expect(() => authorizeUnmasked(undefined)).toThrow(expect.objectContaining({ code: "signedOut" }));
  for (const actor of [ACTORS.evaluator, ACTORS.readKey, ACTORS.mcpKey])
    expect(() => authorizeUnmasked(actor)).toThrow(expect.objectContaining({ code: "forbidden" }));
});
