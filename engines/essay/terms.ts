const FUNCTION_WORDS = new Set(
  `a about above across after again against all almost along already also although always am among an and another any
  anyone anything are around as at away back be because been before being below between both but by can cannot could
  did do does doing done down during each either else enough even ever every everyone everything few first for from
  further had has have having he her here him his how however i if in instead into is it its itself just last less
  many may me might more most much must my myself never next no nor not nothing now of off often on once one only onto
  or other others our ours out over own per rather really same she should since so some someone something still such
  than that the their them then there these they this those though through throughout to together too toward towards
  two under until up upon us very via was we well were what when where whether which while who whose why will with
  within without would yet you your`.split(/\s+/),
);

export const isFunctionWord = (word: string): boolean => FUNCTION_WORDS.has(word.toLowerCase().replace(/['’].*/, ""));

/**
 * Returns approximate stems for measuring term overlap: a Korean word's first two syllables (particles and endings
 * follow them) and an English content word's first five letters.
 */
export function extractStems(text: string): string[] {
  return (text.toLowerCase().match(/[가-힣]{2,}|[a-z]{3,}/g) ?? [])
    .filter((word) => !FUNCTION_WORDS.has(word))
    .map((word) =>
      /^[a-z]/.test(word) ? word.replace(/(?<=...)(?:ing|ed|es|e|s)$/, "").slice(0, 5) : word.slice(0, 2),
    );
}

/** Returns the fraction of the stems of `text` that also occur in `source`. */
export function computeTermOverlap(text: string, source: string): number {
  const expectedStems = [...new Set(extractStems(text))];
  const known = new Set(extractStems(source));
  return expectedStems.filter((stem) => known.has(stem)).length / (expectedStems.length || 1);
}

export const normalizeWhitespace = (text: string): string => text.replace(/\s+/g, " ").trim();
