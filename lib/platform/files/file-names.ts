import { hash } from "node:crypto";

const MAX_BYTES = 200;

/** Returns a safe file name for each of `ids`, unique even on a case-insensitive file system. */
export function createFileNames(ids: string[]): string[] {
  const usedNames = new Set<string>();
  return ids.map((id) => {
    const escaped = id.replace(/^\.|[^\p{L}\p{N}._-]/gu, (character) =>
      Buffer.from(character).toString("hex").toUpperCase().replace(/../g, "%$&"),
    );
    // Converts case both ways, so that ς equals σ and ß equals ss.
    const folded = escaped.toLowerCase().toUpperCase();
    const needsHashSuffix = usedNames.has(folded) || Buffer.byteLength(escaped) > MAX_BYTES;
    usedNames.add(folded);
    return needsHashSuffix ? `${[...escaped].slice(0, 40).join("")}~${hash("sha256", id).slice(0, 12)}` : escaped;
  });
}
