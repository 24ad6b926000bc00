import type { Answer, Essay } from "#engines/essay/essay";
import { findLengthLimit, measureLength } from "#engines/essay/length-limit";
import type { Span } from "#engines/essay/span";
import type { Detection } from "#engines/masking/detection";
import { isFiller } from "./filler.ts";
import type { Flag } from "./flag.ts";
import { isInstruction } from "./instruction.ts";
import { findInvisible } from "./invisible.ts";
import { createOtherCompanyTest } from "./other-company.ts";
import { findRepeated } from "./repeated.ts";
import { computeTextWeight } from "./weight.ts";

/** In syllables: about one sentence. */
const MIN_PROSE_WEIGHT = 40;
const ASKS_FOR_PROSE =
  /경험|동기|이유|포부|과정|장단점|소개|서술|기술[해하]|설명|\b(?:describe|explain|tell|why|how (?!many|much|long|did you hear)|essay|statement|letter)/i;
const ASKS_FOR_LITTLE =
  /나열|목록|한 ?(?:줄|문장|단어|마디)|키워드|해시태그|링크|있다면|있는 경우|해당자|선택 ?사항|\b(?:list|one (?:line|sentence|word)|links?|url|if any|optional)\b/i;
const NAMES_A_FIELD = /자격증|어학|취미|특기|희망|연봉|수상|가능일|\b(?:skills|languages|certifi\w+|salary|date)\b/i;

/** Returns the essay's flags, with at most one of each kind for each answer. */
export function findFlags(essay: Essay<"stored">, known: { companies: string[]; detections?: Detection[][] }): Flag[] {
  const repeated = findRepeated(essay.answers);
  const context = [essay.role, ...essay.answers.map(({ question }) => question)];
  const namesOtherCompany = createOtherCompanyTest(known.companies, context);

  return essay.answers.flatMap((answer, position): Flag[] => {
    const { index, text, sentences } = answer;
    const findSentences = (test: (sentence: string) => boolean): number[] =>
      sentences.filter((sentence) => test(sentence.text)).map((sentence) => sentence.index);
    const createFlag = (kind: Flag["kind"], numbers: number[], detail?: string): Flag[] =>
      numbers.length ? [{ kind, answer: index, sentences: numbers, ...(detail && { detail }) }] : [];

    const tampering = [
      ...createFlag("invisible", findSentencesAt(answer, findInvisible(text))),
      ...createFlag("instruction", findSentences(isInstruction)),
    ];
    // A CV is meant to be terse, to repeat the essays, and to name its writer and other companies.
    if (answer.kind === "cv") return tampering;

    const disclosures = (known.detections?.[position] ?? []).filter(({ kind }) => kind !== "contact");
    const disclosed = disclosures.map(({ span }) => span);
    const kinds = [...new Set(disclosures.map(({ kind }) => kind))].join(",");
    return [
      ...checkLength(answer),
      ...createFlag("filler", findSentences(isFiller)),
      ...createFlag("repeated", repeated[position] ?? []),
      ...createFlag("other-company", findSentences(namesOtherCompany)),
      ...tampering,
      ...createFlag("disclosure", findSentencesAt(answer, disclosed), kinds),
    ];
  });
}

function checkLength({ index: answer, question, text }: Answer): Flag[] {
  if (!/[^\s\p{DI}]/u.test(text)) return [{ kind: "blank", answer, sentences: [] }];
  const limit = findLengthLimit(question);
  if (limit) {
    // Forms count length in different ways, so the flag is raised only if every way violates the limit.
    const { unit, min = 0, max = Infinity } = limit;
    const { least, most } = measureLength(text, unit);
    if (least > max) return [{ kind: "over-limit", answer, sentences: [], detail: `${least}/${max} ${unit}` }];
    if (most < min) return [{ kind: "too-short", answer, sentences: [], detail: `${most}/${min} ${unit}` }];
    if (most * 5 >= max) return [];
  }
  return isTooShortForProse(question, text, limit !== undefined) ? [{ kind: "too-short", answer, sentences: [] }] : [];
}

function isTooShortForProse(question: string, text: string, hasLimit: boolean): boolean {
  if (
    text.length > MIN_PROSE_WEIGHT * 3 ||
    computeTextWeight(text) >= MIN_PROSE_WEIGHT ||
    ASKS_FOR_LITTLE.test(question)
  )
    return false;
  if (ASKS_FOR_PROSE.test(question)) return true;
  return !NAMES_A_FIELD.test(question) && (hasLimit || !/^[-*•·]\s/.test(text));
}

/** The sentences in which the spans start. One between two sentences counts for the next, or else the last. */
function findSentencesAt({ sentences }: Answer, spans: Span[]): number[] {
  const numbers = new Set<number>();
  let at = 0;
  for (const [start] of spans.toSorted((a, b) => a[0] - b[0])) {
    while (at < sentences.length - 1 && (sentences[at]?.end ?? 0) <= start) at++;
    const sentence = sentences[at];
    if (sentence) numbers.add(sentence.index);
  }
  return [...numbers];
}
