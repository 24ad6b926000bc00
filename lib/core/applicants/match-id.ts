interface IdentifiedApplicant {
  id: string;
  name?: string;
  hasGeneratedId?: boolean;
}

/** A spreadsheet stores an all-digit id as a number, so `00412` becomes `412`. Other ids are returned unchanged. */
export const stripLeadingZeros = (id: string): string => (/^\d+$/.test(id) ? id.replace(/^0+(?=\d)/, "") : id);

const splitName = (name: string): string[] =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

/** Returns `name` without case, spacing or punctuation. */
export const normalizeName = (name: string): string => splitName(name).join("");

/** Returns false only if both names are non-empty and differ by more than case, spacing, punctuation and word order. */
export function isNameCompatible(first = "", second = ""): boolean {
  const [a, b] = [splitName(first), splitName(second)];
  return !a.length || !b.length || a.join("") === b.join("") || a.sort().join("") === b.sort().join("");
}

/**
 * Returns a function that finds the applicant whose id is `id`, whatever their name. Failing that, it finds the only one whose
 * id differs by leading zeros alone, is not generated, and whose name is compatible with `name`.
 * Pass all ids of the source as `sourceIds`: a source that has both `1` and `01` means two people.
 */
export function createIdMatcher<T extends IdentifiedApplicant>(
  applicants: T[],
  sourceIds: Iterable<string> = [],
): (id: string, name?: string) => T | undefined {
  const byId = new Map(applicants.map((applicant) => [applicant.id, applicant]));
  const byUnpaddedId = Map.groupBy(
    applicants.filter(({ hasGeneratedId }) => !hasGeneratedId),
    ({ id }) => stripLeadingZeros(id),
  );
  const sourceVariants = Map.groupBy(new Set(sourceIds), stripLeadingZeros);
  return (id, name) => {
    if (byId.has(id)) return byId.get(id);
    const unpaddedId = stripLeadingZeros(id);
    if ((sourceVariants.get(unpaddedId)?.length ?? 0) > 1) return undefined;
    const candidates = byUnpaddedId.get(unpaddedId)?.filter((applicant) => isNameCompatible(applicant.name, name));
    return candidates?.length === 1 ? candidates[0] : undefined;
  };
}
