// Derives from the prompt alone a reply that passes every check.
import { computeTermOverlap } from "#engines/essay/terms";
import { findDisclosure } from "#engines/policy/disclosures";

interface Sentence {
  index: number;
  text: string;
}

export interface ItemSchema {
  properties?: { keywords?: object; sentences?: { maxItems?: number } };
}

/** One key of the requested reply. `line` is its instruction in the prompt. */
interface Item {
  key: string;
  schema: ItemSchema;
  line?: string;
}

export interface ParsedPrompt {
  stage: string;
  /** The part of the prompt that follows the application. */
  task: string;
  sentences: Sentence[];
  items: Item[];
}

const FIRST_PERSON = /^(?:I|I\W.*|my|we|we\W.*|our|저는|제가|저의|저희.*|나는)$/i;

function paraphrase(sentence: string): string {
  const words = sentence
    .replace("저희는", "팀은")
    .split(/[^\p{L}\d.,+/-]+/u)
    .map((word) => word.replace(/^[.,+/-]+|(?<=니)다[.,]*$|[.,]+$/g, ""));
  let text = "";
  for (const word of words.filter((word) => word && !FIRST_PERSON.test(word))) {
    // Truncating between 답하지 and 못했다 would drop the negation, so both words are dropped.
    if (text.length + word.length > 55) return (/^[못않없]/.test(word) ? text.replace(/ \S+$/, "") : text).trim();
    text += ` ${word}`;
  }
  return text.trim();
}

const COMPETENCIES = [
  "communication",
  "collaboration",
  "problem-solving",
  "initiative",
  "delivery",
  "learning",
  "customer-focus",
  "integrity",
];
const getCompetencyIndex = (key: string): number => COMPETENCIES.indexOf(key);

const AREAS = {
  en: ["briefing", "teammates", "diagnosis", "proposal", "deadline", "studying", "clients", "rules"],
  ko: ["설명", "동료", "진단", "제안", "마감", "공부", "손님", "규정"],
};

export function buildFaithfulReply({ stage, items, sentences, task }: ParsedPrompt): Record<string, unknown> {
  const isKorean = /in Korean/.test(task);
  const statements = sentences.filter(
    ({ text }) => text.length > 25 && !findDisclosure(text) && !/^[["“]|겠습니다|싶습니다|I will/.test(text),
  );
  const formatQuestion = (position: number, korean: string, english: string): string =>
    (isKorean ? korean : english).replace("_", String(AREAS[isKorean ? "ko" : "en"][position % 8]));
  const pickSentence = (key: string, offset = 0): Sentence =>
    statements[(getCompetencyIndex(key) * 2 + offset) % statements.length] ?? (sentences[0] as Sentence);
  const paraphraseSentence = (number: number): string =>
    `${paraphrase(sentences.find(({ index }) => index === number)?.text ?? "")}.`;

  const replies: Record<string, (item: Item, position: number) => unknown> = {
    summary({ line = "", schema }) {
      const [, first = 0, last = 0] = line.match(/sentences (\d+) to (\d+)/)?.map(Number) ?? [];
      const filterInRange = (list: Sentence[]): Sentence[] =>
        list.filter(({ index }) => index >= first && index <= last);
      const expectedCount = schema.properties?.sentences?.maxItems ?? 0;
      const chosen = (
        filterInRange(statements).length >= expectedCount ? filterInRange(statements) : filterInRange(sentences)
      ).slice(0, expectedCount);
      return {
        keywords:
          schema.properties?.keywords &&
          chosen.map(
            ({ text }) =>
              paraphrase(text)
                .split(" ")
                .sort((a, b) => b.length - a.length)[0],
          ),
        sentences: chosen.map(({ index, text }) => ({
          cites: [index],
          opening: isKorean ? "지원자는" : "The applicant",
          rest: isKorean ? `${paraphrase(text)} 서술했다.` : `describes ${paraphrase(text)} there.`,
        })),
      };
    },
    verify: () => ({ verdict: "pass", reason: "" }),
    evidence: ({ key }) => (key === "integrity" ? [] : [pickSentence(key).index, pickSentence(key, 2).index]),
    questions: ({ key }) => ({
      sources: [pickSentence(key).index],
      main: formatQuestion(getCompetencyIndex(key), "_ 경험을 말씀해 주시겠어요?", "What happened with the _?"),
      probes: [formatQuestion(getCompetencyIndex(key), "_ 과정은 왜 어려웠나요?", "Why was the _ hard?")],
    }),
    coverage({ key }) {
      const followups = [
        formatQuestion(getCompetencyIndex(key), "_ 이후 무엇이 달라졌나요?", "What changed after the _?"),
      ];
      if (getCompetencyIndex(key) % 2) return { cites: [], coverage: "open", expected: "", followups };
      return {
        cites: [pickSentence(key).index, pickSentence(key, 1).index],
        coverage: "answered",
        expected: paraphraseSentence(pickSentence(key).index),
        followups,
      };
    },
    expected: ({ line }) => paraphraseSentence(Number(line?.match(/Use sentences \[(\d+)/)?.[1])),
    screen: () => "allowed",
    rubric() {
      const findHeading = (index: number): string =>
        sentences.findLast((sentence) => sentence.index < index && sentence.text.endsWith(":"))?.text ?? "";
      return sentences
        .filter(({ index, text }) => text.startsWith("- ") && /Req|Pref/.test(findHeading(index)))
        .map(({ index, text }) => ({ cites: [index], text: text.slice(2), required: /Req/.test(findHeading(index)) }));
    },
    criteria({ line = "" }) {
      const [criterion = ""] = line.split(" Example");
      const cites = sentences.filter(({ text }) => computeTermOverlap(criterion, text) > 0.6).map(({ index }) => index);
      return { cites: cites.slice(0, 3), verdict: cites.length ? "shown" : "not-shown" };
    },
    contradictions: () => [],
    brief: () => statements.slice(0, 2).map(({ index }) => ({ cites: [index], text: paraphraseSentence(index) })),
    challenge: () => [],
    quiz({ line = "" }) {
      const [answer = ""] =
        line
          .replace(/^The applicant describes|^지원자는/, "")
          .match(/[\p{L}\d]{2,}/gu)
          ?.toSorted((a, b) => b.length - a.length) ?? [];
      // The question spells the answer out, so that `quiz-answer` can recover it although it is not a substring.
      return { answer, question: `Which word is ${[...answer].join("-")}?` };
    },
    "quiz-answer"({ line = "" }) {
      const word = line.slice("Which word is ".length, -1).replaceAll("-", "");
      return sentences.some(({ text }) => text.includes(word)) ? word : "";
    },
    suggest: () => "advance",
    rewrite: (_item, position) =>
      formatQuestion(position, "_ 업무를 어떻게 준비했나요?", "How did you prepare the _ work?"),
  };
  const buildReply = replies[stage];
  if (!buildReply) throw new Error(`No scripted reply for the stage "${stage}".`);
  return Object.fromEntries(items.map((item, position) => [item.key, buildReply(item, position)]));
}
