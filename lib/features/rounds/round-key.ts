/** The adverse impact report uses `suggestions` in place of a round's key. */
const RESERVED_KEYS = ["suggestions"];
const MAX_SLUG_LENGTH = 32;

/** Returns a slug of `name` that is not in `existingKeys`, or `round-N` if `name` has no Latin letter. */
export function createRoundKey(name: string, existingKeys: string[]): string {
  const slug = name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "")
    .replace(/[^a-z\d]+/g, "-")
    .slice(0, MAX_SLUG_LENGTH)
    .replace(/^-|-$/g, "");
  const hasLetter = /[a-z]/.test(slug);
  const unavailableKeys = new Set([...existingKeys, ...RESERVED_KEYS]);
  if (hasLetter && !unavailableKeys.has(slug)) return slug;
  for (let suffix = hasLetter ? 2 : existingKeys.length + 1; ; suffix++) {
    const key = `${hasLetter ? slug : "round"}-${suffix}`;
    if (!unavailableKeys.has(key)) return key;
  }
}
