import { jsonrepair } from "jsonrepair";
import { z } from "zod";

const JSON_STRING = /"(?:[^"\\]|\\.)*"/gs;

/** Returns the last harmony message of `reply` from its first `{`, or "" if it has none. */
export function extractJsonObject(reply: string): string {
  const finalMessage = reply.split("<|message|>").at(-1) ?? "";
  return finalMessage.includes("{") ? finalMessage.slice(finalMessage.indexOf("{")) : "";
}

/**
 * Detects truncation by unbalanced brackets. Some servers report "stop" for a reply that ends inside a list, and
 * repairing that could fabricate a citation.
 */
export function classifyReply(reply: string): "complete" | "cut-off" | "empty" {
  const structure = extractJsonObject(reply).replace(JSON_STRING, "");
  if (!structure) return "empty";
  const countMatches = (brackets: RegExp): number => structure.match(brackets)?.length ?? 0;
  return countMatches(/[{[]/g) > countMatches(/[}\]]/g) ? "cut-off" : "complete";
}

export function parseReply<T>(reply: string, schema: z.ZodType<T>): T | undefined {
  const object = extractJsonObject(reply);
  try {
    const json = jsonrepair(object.slice(0, object.lastIndexOf("}") + 1));
    return schema.safeParse(JSON.parse(json, sanitizeJsonValue)).data;
  } catch {
    return undefined;
  }
}

const valuesSchema = z.record(z.string(), z.unknown());

export const parseValues = (reply: string): Record<string, unknown> | undefined => parseReply(reply, valuesSchema);

/** A `JSON.parse` reviver that removes NUL and replaces lone surrogates, both of which Postgres rejects. */
export function sanitizeJsonValue<T>(_key: string, value: T): T | string {
  return typeof value === "string" ? value.toWellFormed().replaceAll("\0", "").normalize("NFC") : value;
}

/** Returns whether `repaired` has no word more often than `original`. An added word could be a fabricated verdict. */
export function isTokenSubsetOfOriginal(repaired: unknown, original: string): boolean {
  const groupTokens = (text: string): Map<string, string[]> =>
    Map.groupBy(text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [], (word) => word);
  const originalTokens = groupTokens(original);
  return [...groupTokens(JSON.stringify(repaired))].every(
    ([word, occurrences]) => occurrences.length <= (originalTokens.get(word)?.length ?? 0),
  );
}
