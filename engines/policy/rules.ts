import { normalizeWhitespace } from "#engines/essay/terms";
import { CATEGORIES, type Category } from "./categories.ts";
import { hideWorkTopics } from "./work-topics.ts";

export function findProhibitedTopic(question: string, among: Category[] = CATEGORIES): Category | undefined {
  const text = hideWorkTopics(normalizeWhitespace(question).normalize("NFC").toLowerCase().replaceAll("’", "'"));
  return among.find(({ ko, en }) => ko.test(text) || en.test(text));
}
