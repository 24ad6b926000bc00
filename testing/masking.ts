import { createMaskedRevision } from "#engines/masking/masker";

const stripBrackets = (marked) => marked.replace(/[⟦⟧]/g, "");

const insertBrackets = (text, masks) =>
  masks.reduceRight(
    (rest, [start, end]) => `${rest.slice(0, start)}⟦${text.slice(start, end)}⟧${rest.slice(end)}`,
    text,
  );

/** Takes texts with the expected masks in ⟦brackets⟧, and returns them with the actual masks in brackets. */
export function markMasks({ essays = [], cv = undefined, name = "", knownValues = [], blind = true }) {
  const answers = essays.map((marked) => ({ question: "", text: stripBrackets(marked) }));
  const revision = createMaskedRevision({ name, knownValues, role: "", answers, cv: cv && stripBrackets(cv) }, blind);
  return revision.answers.map(({ text }, index) => insertBrackets(text, revision.masks[index]));
}
