import { readApplications } from "#lib/core/intake/read-applications";
import { parseSearchWords } from "#lib/core/search/parse-query";
import { buildSearchText } from "#lib/core/search/search";
import { requireDataFiles } from "./data-files.ts";
import type { BenchOptions } from "./main.ts";

const NOUNS =
  `엑셀 물류 팀 재고 고객 데이터 영업 마케팅 품질 생산 인턴 동아리 프로젝트 소통 협업 책임감 리더십 현장 설계 안전
  아르바이트 봉사 공모전 자격증 회계 매출 공정 연구 개발 해외 전문가 만족도 신뢰 갈등 목표 꿈 돈 글 앱 파이썬 반도체 콘텐츠 sns`.split(
    /\s+/,
  );
/** Each particle's form after a consonant and, if it differs, after a vowel. */
const PARTICLES =
  "을/를 은/는 이/가 과/와 으로/로 으로서/로서 이랑/랑 이나/나 의 에 에서 에서는 에서의 에도 도 만 까지 부터 처럼 보다"
    .split(" ")
    .map((forms) => forms.split("/"));
const RIEUL_INDEX = 8;

function attachParticle(noun: string, [afterConsonant = "", afterVowel = afterConsonant]: string[]): string {
  const finalIndex = /[가-힣]$/.test(noun) ? (noun.charCodeAt(noun.length - 1) - 0xac00) % 28 : 0;
  const takesVowelForm = finalIndex === 0 || (finalIndex === RIEUL_INDEX && afterVowel.startsWith("로"));
  return noun + (takesVowelForm ? afterVowel : afterConsonant);
}

/** Searches for each noun with each particle. The expected matches are the applicants whose text contains the noun. */
export async function runBenchmark({ paths }: BenchOptions): Promise<object> {
  const tables = await Promise.all(requireDataFiles(paths, "essays", ".csv").map((path) => readApplications(path)));
  const texts = tables.flat().map(buildSearchText);
  const findMatches = (words: string[]): Set<string> =>
    new Set(texts.filter((text) => words.every((word) => text.includes(word))));
  const loadStart = performance.now();
  parseSearchWords("물류를");
  const loadMs = Math.round(performance.now() - loadStart);
  const cases = NOUNS.filter((noun) => findMatches([noun]).size).flatMap((noun) =>
    PARTICLES.map((forms) => {
      const query = attachParticle(noun, forms);
      const start = performance.now();
      const words = parseSearchWords(query);
      const parseMs = performance.now() - start;
      const [expected, actual] = [findMatches([noun]), findMatches(words)];
      const hitCount = expected.intersection(actual).size;
      return { query, parseMs, recall: hitCount / expected.size, precision: actual.size ? hitCount / actual.size : 1 };
    }),
  );
  const computeMean = (metric: "recall" | "precision" | "parseMs"): number =>
    Number((cases.reduce((sum, result) => sum + result[metric], 0) / cases.length).toFixed(3));
  return {
    applicantCount: texts.length,
    queryCount: cases.length,
    meanRecall: computeMean("recall"),
    meanPrecision: computeMean("precision"),
    meanParseMs: computeMean("parseMs"),
    loadMs,
    inexactQueries: cases.filter(({ recall, precision }) => recall < 1 || precision < 1).map(({ query }) => query),
  };
}
