// Generates applicants from the samples' phrases, so that answers match their questions and rarely share a passage.
import { createWriteStream, readFileSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify";
import type { Language } from "#engines/essay/language";
import { findDisclosure } from "#engines/policy/disclosures";
import { SAMPLES } from "#lib/features/samples/samples";
import { createSeededRandom } from "#testing/seeded-random";

/** `rare` is inserted once per `RARE_WORD_INTERVAL` applicants. The others occur in the samples. */
export const SEARCH_WORDS = { rare: "해녀", common: "고객", longer: "프로젝트" };

const RARE_WORD_INTERVAL = 365;
const ENGLISH_SHARE = 0.1;
/** One answer in this many is copied from another applicant, which raises a flag. */
const COPIED_ANSWER_INTERVAL = 200;
const PHRASE_WORD_COUNT = 3;
const LENGTHS: Record<Language, LengthRange> = { ko: [300, 640], en: [600, 1200] };

type LengthRange = [min: number, max: number];
type Cell = [name: string, role: string, question: string, answer: string];
type Phrases = Record<"openings" | "middles" | "endings", string[]>;

function readSample(language: Language): { names: string[]; roles: string[]; questions: [string, Phrases][] } {
  const [header = [], ...rows]: string[][] = parse(readFileSync(`public${SAMPLES[language].url}`), { bom: true });
  const cells = rows.flatMap(([, name = "", role = "", ...rest]): Cell[] =>
    language === "en"
      ? [[name, role, rest[0] ?? "", rest[1] ?? ""]]
      : rest.map((text, index) => [name, role, header[index + 3] ?? "", text]),
  );
  return {
    names: cells.map(([name]) => name),
    roles: cells.map(([, role]) => role),
    questions: Array.from(
      Map.groupBy(cells, ([, , question]) => question),
      ([question, answers]) => [question, extractPhrases(answers.map(([, , , text]) => text).join("\n"))],
    ),
  };
}

function extractPhrases(text: string): Phrases {
  const sentences = text
    .split(/(?<=\.)\s+|\n/)
    .filter((sentence) => /^[\p{L}\d ,%'-]+\.$/u.test(sentence) && !findDisclosure(sentence))
    .map((sentence) => sentence.split(" "))
    .filter((words) => words.length > 2 * PHRASE_WORD_COUNT);
  const slicePhrase = (words: string[], start: number): string =>
    words.slice(start).slice(0, PHRASE_WORD_COUNT).join(" ");
  return {
    openings: sentences.map((words) => slicePhrase(words, 0)),
    middles: sentences.flatMap((words) =>
      words.slice(1, -PHRASE_WORD_COUNT).map((_, index) => slicePhrase(words, index + 1)),
    ),
    endings: sentences.map((words) => slicePhrase(words, -PHRASE_WORD_COUNT)),
  };
}

function* generateRows(applicantCount: number, seed: number): Generator<string[]> {
  const random = createSeededRandom(seed);
  const pick = <T>(list: T[]): T => list[Math.floor(random() * list.length)] as T;
  const samples = { ko: readSample("ko"), en: readSample("en") };
  const generateAnswer = ({ openings, middles, endings }: Phrases, [minLength, maxLength]: LengthRange): string => {
    let text = "";
    for (const length = minLength + (maxLength - minLength) * Math.sqrt(random()); text.length < length;) {
      const middle = Array.from({ length: pick([1, 2, 2, 3]) }, () => pick(middles));
      text += [pick(openings), ...middle, pick(endings)].join(" ") + pick([" ", " ", " ", "\n"]);
    }
    return text.trim();
  };

  const lastAnswerByQuestion = new Map<string, string>();

  yield ["Applicant ID", "Name", "Role", "Question", "Answer"];
  for (let number = 1; number <= applicantCount; number++) {
    const hasRareWord = number % RARE_WORD_INTERVAL === 1;
    const language = !hasRareWord && random() < ENGLISH_SHARE ? "en" : "ko";
    const { names, roles, questions } = samples[language];
    const name =
      language === "ko"
        ? pick(names)[0] + pick(names).slice(1)
        : `${pick(names).split(" ")[0]} ${pick(names).split(" ").at(-1)}`;
    const [id, role] = [`A${String(number).padStart(6, "0")}`, pick(roles)];
    for (const [position, [question, phrases]] of questions.entries()) {
      const text =
        (random() < 1 / COPIED_ANSWER_INTERVAL && lastAnswerByQuestion.get(question)) ||
        generateAnswer(phrases, LENGTHS[language]);
      lastAnswerByQuestion.set(question, text);
      yield [id, name, role, question, hasRareWord && position === 1 ? `${SEARCH_WORDS.rare} ${text}` : text];
    }
  }
}

export function writeApplicants(path: string, applicantCount: number, seed: number): Promise<void> {
  return pipeline(generateRows(applicantCount, seed), stringify(), createWriteStream(path));
}
