import { findLengthLimit, type LengthLimit, measureLength } from "#engines/essay/length-limit";
import { isFunctionWord } from "#engines/essay/terms";
import { type Answer, isBlank, toFeatures } from "./features.ts";
import { QUESTION_KINDS } from "./question-kinds.ts";
import { addScore, computeMean, createZeroMatrix, getScore, type Scores, sum } from "./scores.ts";

const ECHO_WEIGHT = 10;
/** An answer usually names its subject early, so a word among this many first features has double weight. */
const OPENING = 40;
/** Letters allowed for a label such as "Question 1." before a repeated question. */
const LABEL_LETTERS = 8;
const INSTRUCTIONS = new Set(
  toFeatures(`기술 서술 작성 설명 주십시오 주세요 주시기 바랍니다 하시오 하십시오 하여 본인 자신 귀하 지원자 구체적 대해 대한 포함 무엇 어떤
  어떻게 있는 있다면 이내 최소 최대 제한 입력 가능 내용 자유 사례 통해 위해 위한 가장 아래 적어 describe tell explain please words characters`),
);
const KINDS = Object.values(QUESTION_KINDS);
const KINDS_BY_CUE = indexByFeature(KINDS.map(({ cues }) => toFeatures(cues)));

/** Scores answers against the questions' own text, so it works even when every row is misaligned. */
export function scoreAgainstQuestions(questions: string[]): (answers: Answer[]) => Scores {
  const questionsByWord = indexByFeature(questions.map(extractSubjectWords));
  const kinds = questions.map((question) => KINDS.flatMap(({ asks }, kind) => (asks.test(question) ? [kind] : [])));
  const limits = questions.map(findLengthLimit);
  const echoes = findEchoes(questions);

  return (answers) => {
    const words = scoreWords(answers, questionsByWord);
    const cues = scoreCues(answers);
    const scores = answers.map((answer, row) => {
      const lengths = scoreLengths(answer.text, limits);
      const echoed = echoes(answer.text);
      return kinds.map(
        (asked, column) =>
          getScore(words, row, column) +
          sum(asked.map((kind) => getScore(cues, row, kind))) / Math.sqrt(asked.length || 1) +
          (lengths[column] ?? 0) +
          (echoed === column ? ECHO_WEIGHT : 0),
      );
    });
    // A long question matches every answer, and must not attract one if it was left blank.
    const written = scores.filter((_, row) => !isBlank(answers[row] as Answer));
    const usual = questions.map((_, column) => computeMean(written.map((row) => row[column] ?? 0)));
    return scores.map((row) => row.map((score, column) => (written.includes(row) ? score - (usual[column] ?? 0) : 0)));
  };
}

/** Korean words are cut to their leading pairs, since particles and endings say nothing of the subject. */
function extractSubjectWords(question: string): number[] {
  const words = question.match(/[가-힣]{2,}|[a-z]{3,}/gi) ?? [];
  const heads = words.map((word) => (/^[a-z]/i.test(word) ? word : `${word.slice(0, 2)} ${word.slice(2, 4)}`));
  return toFeatures(heads.filter((word) => !isFunctionWord(word)).join(" ")).filter((word) => !INSTRUCTIONS.has(word));
}

function indexByFeature(lists: number[][]): Map<number, number[]> {
  const index = new Map<number, number[]>();
  for (const [list, features] of lists.entries()) {
    for (const feature of features) index.getOrInsert(feature, []).push(list);
  }
  return index;
}

/** A word has the highest weight when it occurs in exactly one question and one answer. */
function scoreWords(answers: Answer[], questionsByWord: Map<number, number[]>): Scores {
  const uses = new Map<number[], [row: number, weight: number][]>();
  for (const [row, { features }] of answers.entries()) {
    for (let place = 0; place < features.length; place++) {
      const columns = questionsByWord.get(features[place] ?? 0);
      if (columns) uses.getOrInsert(columns, []).push([row, place < OPENING ? 2 : 1]);
    }
  }
  const hits = answers.map(() => createZeroMatrix(answers.length));
  for (const [columns, rows] of uses) {
    for (const [row, weight] of rows) {
      for (const column of columns) addScore(hits[row], column, weight / rows.length / columns.length);
    }
  }
  return computeZScores(hits, answers);
}

function scoreCues(answers: Answer[]): Scores {
  const hits = answers.map(({ features }) => {
    const counts = createZeroMatrix(KINDS.length);
    for (const feature of features) {
      const kinds = KINDS_BY_CUE.get(feature);
      if (kinds) for (const kind of kinds) addScore(counts, kind, 1);
    }
    return counts;
  });
  return computeZScores(hits, answers);
}

/** Converts each count to standard deviations from the count expected for an answer of that length. */
function computeZScores(hits: Scores, answers: Answer[]): Scores {
  const sizes = answers.map(({ features }) => features.length);
  const total = sum(sizes) || 1;
  const rates = (hits[0] ?? []).map((_, column) => sum(hits.map((row) => row[column] ?? 0)) / total);
  return sizes.map((size, row) =>
    rates.map((rate, column) => (getScore(hits, row, column) - rate * size) / Math.sqrt(rate * size + 1)),
  );
}

/** Forms enforce their length limits, and answers tend to be close to them. */
function scoreLengths(text: string, limits: (LengthLimit | undefined)[]): number[] {
  const lengths: Partial<Record<LengthLimit["unit"], ReturnType<typeof measureLength>>> = {};
  return limits.map((limit) => {
    if (!limit) return 0;
    lengths[limit.unit] ??= measureLength(text, limit.unit);
    const { least = 0, most = 0 } = lengths[limit.unit] ?? {};
    if (least > (limit.max ?? Infinity) || most < (limit.min ?? 0)) return -3;
    return limit.max ? Math.max(-1.5, Math.min(0, Math.log(most / limit.max))) : 0;
  });
}

/** Finds the one question that an answer opens by repeating, or -1. */
function findEchoes(questions: string[]): (text: string) => number {
  const getOpening = (text: string): string =>
    text
      .slice(0, 80)
      .replace(/[^a-z가-힣]+/gi, "")
      .toLowerCase();
  const openings = questions.map((question) => getOpening(question).slice(0, 24));
  return (text) => {
    const start = getOpening(text);
    const isRepeated = (question: string): boolean =>
      question.length >= 10 && start.lastIndexOf(question, LABEL_LETTERS) >= 0;
    const first = openings.findIndex(isRepeated);
    return first === openings.findLastIndex(isRepeated) ? first : -1;
  };
}
