import { readFileSync } from "node:fs";
import { findPackageJSON } from "node:module";
import { dirname, join } from "node:path";
import type { AnalyzeResult } from "garu-ko";
import { GaruWasm, initSync } from "garu-ko/pkg/garu_wasm.js";

/** Sejong tags: particles, verb endings, the copula, and the suffixes that derive a verb or an adjective. */
const SUFFIX_TAG_PATTERN = /^(?:J|E|VCP|XSV|XSA)/;
const NOUN_TAG_PATTERN = /^NN[GP]$/;
/** Tags that can end a stem of several characters: nouns, roots, noun suffixes, foreign words, numbers and symbols. */
const STEM_TAG_PATTERN = /^(?:NN|XR|XSN|S)/;
/** The cost of a noun followed by a particle is about 40 if the noun is in the dictionary, and above 50 if it is not. */
const MAX_DICTIONARY_NOUN_COST = 47;

// Next.js evaluates this module once per bundle, so the analyzer is cached on `globalThis`.
const globalCache = globalThis as { mitjulAnalyzer?: GaruWasm };

/** Loads the model on first use. `Garu.load` is asynchronous, so it would have to run in every process at import. */
function loadAnalyzer(): GaruWasm {
  const packageDirectory = dirname(findPackageJSON("garu-ko", import.meta.url) as string);
  const readAsset = (path: string): Buffer => readFileSync(join(/* turbopackIgnore: true */ packageDirectory, path));
  initSync({ module: readAsset("pkg/garu_wasm_bg.wasm") });
  return new GaruWasm(readAsset("models/base.gmdl"));
}

function analyzeText(text: string): AnalyzeResult {
  globalCache.mitjulAnalyzer ??= loadAnalyzer();
  return globalCache.mitjulAnalyzer.analyze(text);
}

/** In isolation, "길이" (length) parses as "길" (road) and a particle. Appending a particle removes the ambiguity. */
function isDictionaryNoun(word: string): boolean {
  const { tokens, score } = analyzeText(`${word}에서`);
  return tokens[0]?.text === word && score < MAX_DICTIONARY_NOUN_COST;
}

/**
 * Returns the prefix of `word` that precedes its particles, plural suffix and verb endings: "팀" for "팀에서는", and
 * "개선" for "개선했습니다". Returns `undefined` if `word` is neither a dictionary noun nor a noun with such a suffix.
 */
export function findNounStem(word: string): string | undefined {
  if (isDictionaryNoun(word)) return word;
  const { tokens } = analyzeText(word);
  const lastIndex = tokens.findLastIndex(({ text, pos }) => !SUFFIX_TAG_PATTERN.test(pos) && text !== "들");
  const stem = tokens
    .slice(0, lastIndex + 1)
    .map(({ text }) => text)
    .join("");
  const isNoun = (stem.length > 1 ? STEM_TAG_PATTERN : NOUN_TAG_PATTERN).test(tokens[lastIndex]?.pos ?? "");
  return isNoun && stem !== word && word.startsWith(stem) ? stem : undefined;
}
