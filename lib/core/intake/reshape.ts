import type { Application } from "#engines/essay/revision";
import { isQuestionLike } from "./header-phrasing.ts";

type Answers = Application["answers"];

/** Where every role's questions are columns, a blank under another role's question was never asked. */
export function dropUnasked(applications: Application[]): void {
  const roles = [...Map.groupBy(applications, ({ company, role }) => `${company}\n${role}`).values()].map(
    (members) => ({
      members,
      answered: new Set(members.flatMap(({ answers }) => answers.flatMap(({ text }, column) => (text ? column : [])))),
    }),
  );
  const answerers = new Map<number, number>();
  for (const { answered } of roles)
    for (const column of answered) answerers.set(column, (answerers.get(column) ?? 0) + 1);
  const isCommon = (column: number): boolean => answerers.get(column) === roles.length;

  for (const { members, answered } of roles) {
    const hasOwnQuestions = ![...answered].every(isCommon);
    // One person's blank, where all other roles answered, is just a blank.
    const isUnasked = (column: number): boolean =>
      !answered.has(column) &&
      answered.size > 0 &&
      (hasOwnQuestions ||
        (answerers.has(column) && (members.length > 1 || answerers.get(column) !== roles.length - 1)));
    for (const member of members) member.answers = member.answers.filter((_, column) => !isUnasked(column));
  }
}

const LABELLED =
  /^[[(【<■●▶#\s]*(?:문항|질문|항목|Q|Question) ?(\d{1,2})? ?[\])】>.:：]+ *|^[[(【<]? ?(?:문항|질문|Q|Question) ?(\d{1,2})(?: +|$)/i;
const NUMBERED = /^[[(【]?\d{1,2}[\])】.] *(?=\D)/;
const DECORATED = /^(?:\[(.+)\]|【(.+)】|[■●▶#]+ *(.+))$/;
const ANSWER_LABEL = /^[[(【]?(?:답변|답|A|Answer) ?\d{0,2} ?[\])】.:：]+\s*/i;

/** Splits cells that contain all of an applicant's answers, each under a line with its question. */
export function splitCombined(applications: Application[]): void {
  const counts = new Map<string, number>();
  for (const { answers } of applications.slice(0, 2000)) {
    for (const line of new Set(answers[0]?.text.split("\n").map((text) => text.trim())))
      counts.set(line, (counts.get(line) ?? 0) + 1);
  }

  /** A numbered or bracketed line may be the applicant's own list or heading, unless it asks something or others have it too. */
  function parseQuestionLine(line: string): string | undefined {
    if (LABELLED.test(line)) return line.replace(LABELLED, "") || line;
    const marked = NUMBERED.test(line) ? line.replace(NUMBERED, "") : DECORATED.exec(line)?.slice(1).find(Boolean);
    const recurs = (counts.get(line) ?? 0) > 1;
    if (marked)
      return recurs || (isQuestionLike(marked) && !/니다\.?$/.test(marked.replace("바랍니다", "")))
        ? marked
        : undefined;
    return recurs && isQuestionLike(line) ? line : undefined;
  }

  function split(cell: string): Answers | undefined {
    const parts: { question: string; lines: string[] }[] = [];
    for (const line of cell.split("\n")) {
      const question = parseQuestionLine(line.trim());
      if (question) parts.push({ question, lines: [] });
      else if (parts.length) parts.at(-1)?.lines.push(line);
      else return undefined;
    }
    if (parts.length < 2) return undefined;
    return parts.map(({ question, lines: [first = "", ...rest] }) => {
      const [asked, lines] =
        LABELLED.test(question) && isQuestionLike(first) ? [first, rest] : [question, [first, ...rest]];
      return { question: asked.trim(), text: lines.join("\n").trim().replace(ANSWER_LABEL, "") };
    });
  }

  const pieces = applications.map(({ answers }) => split(answers[0]?.text ?? ""));
  // If only a few cells match, they are essays with headings. If most match, it is the table's format.
  if (pieces.filter(Boolean).length * 2 < applications.length) return;
  for (const [index, application] of applications.entries()) application.answers = pieces[index] ?? application.answers;
}
