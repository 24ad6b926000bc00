import type { KnownValue } from "#engines/essay/known-value";
import type { Application } from "#engines/essay/revision";

type Answers = Application["answers"];

const normalizeQuestion = (question: string): string => question.toLowerCase().replace(/\s+/g, "");
const stripNumbering = (question: string): string =>
  normalizeQuestion(question.replace(/^[[(]?(?:Q|문항 ?)?\d{1,2}[\]).:]/i, "")).replace(/[.?:]$/, "");

/** For each of `incoming`, the index of the stored answer to the same question, or -1. Repeated questions pair in order. */
function pairAnswers(stored: Answers, incoming: Answers): number[] {
  const unpaired = new Map(stored.map(({ question }, index) => [index, question]));
  const takeIndex = (index = -1): number => (unpaired.delete(index) ? index : -1);
  const findIndexes = (question: string, normalize: (question: string) => string): number[] => {
    const key = normalize(question);
    return [...unpaired].filter(([, other]) => normalize(other) === key).map(([index]) => index);
  };
  return incoming
    .map(({ question }, index) =>
      takeIndex(unpaired.get(index) === question ? index : findIndexes(question, normalizeQuestion)[0]),
    )
    .map((storedIndex, index) => {
      if (storedIndex >= 0) return storedIndex;
      // A correction file may number its questions differently.
      const indexes = findIndexes(incoming[index]?.question ?? "", stripNumbering);
      return indexes.length === 1 ? takeIndex(indexes[0]) : -1;
    });
}

/** Adds the stored name if it is replaced, because retained answers and the CV may still contain it. */
function mergeKnownValues(stored: Application, row: Application, name: string): KnownValue[] {
  const formerNames: KnownValue[] = stored.name && stored.name !== name ? [{ kind: "name", value: stored.name }] : [];
  return [...(stored.knownValues ?? []), ...formerNames, ...(row.knownValues ?? [])];
}

/** Takes the name, company, role and answers from `row`, even where they are empty. The id and the CV stay. */
export function replaceApplication(stored: Application, row: Application): Application {
  const { name, company, role, answers } = row;
  return { ...stored, name, company, role, answers, knownValues: mergeKnownValues(stored, row, name) };
}

/** Takes only the non-empty values of `row`. An answer to a new question goes last. */
export function mergeApplication(stored: Application, row: Application): Application {
  const answers = [...stored.answers];
  const storedIndexes = pairAnswers(stored.answers, row.answers);
  for (const [index, { question, text }] of row.answers.entries()) {
    if (!text) continue;
    const storedIndex = storedIndexes[index] ?? -1;
    const storedAnswer = stored.answers[storedIndex];
    if (storedAnswer) answers[storedIndex] = { question: storedAnswer.question, text };
    else answers.push({ question, text });
  }
  return replaceApplication(stored, {
    ...row,
    name: row.name || stored.name,
    company: row.company || stored.company,
    role: row.role || stored.role,
    answers,
  });
}

export const hasSameContent = (a: Application, b: Application): boolean =>
  a.name === b.name &&
  a.company === b.company &&
  a.role === b.role &&
  a.answers.length === b.answers.length &&
  a.answers.every(
    ({ question, text }, index) => question === b.answers[index]?.question && text === b.answers[index].text,
  );
