import { expect, test } from "vitest";
import { messages } from "./messages.ts";

const { en, ko } = messages;

const getPlaceholders = (messages) =>
  typeof messages === "string"
    ? [...new Set(messages.replace(/(?<=select,.* \w+ ){[^{}]*}/g, "").match(/(?<={)\w+(?=[,}])/g))].sort()
    : Object.fromEntries(Object.entries(messages).map(([key, value]) => [key, getPlaceholders(value)]));

test("Korean and English have the same messages, with the same placeholders", () => {
  expect(getPlaceholders(ko)).toEqual(getPlaceholders(en));
});
