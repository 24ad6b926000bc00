import type { Application } from "#engines/essay/revision";
import { normalizeWhitespace } from "#engines/essay/terms";
import { type Classification, classifyColumn, hasProse, isPersonalKind } from "./classify-column.ts";
import { classifyHeader } from "./header-kind.ts";
import { analyzePhrasing } from "./header-phrasing.ts";
import { addKnownValues, parseKnownValues } from "./known-values.ts";
import { LIMITS } from "./limits.ts";
import { findNamePart, joinName } from "./person-name.ts";
import { computeValueProfile } from "./value-profile.ts";

const ESSAY_QUESTION_LENGTH = 40;
const ESSAY_ANSWER_LENGTH = 300;

/** These cells are in an answer column, so they stay essays unless their question or their values name a field. */
function classifyAnswers(question: string, texts: string[]): Classification {
  // Each row may have its own question, so the common case must be cheap.
  if (question.length > ESSAY_QUESTION_LENGTH && (texts[0]?.length ?? 0) > ESSAY_ANSWER_LENGTH) return "answer";
  const { isQuestion, isOpenEnded, isClosedEnded, isPrivate, mentionedKind } = analyzePhrasing(question);
  const label = classifyHeader(question);
  if (isQuestion && isOpenEnded && !isPrivate && !label && !mentionedKind) return "answer";
  const profile = computeValueProfile(
    texts.map((text) => [text]),
    0,
  );
  const kind = classifyColumn(question, profile);
  if (kind === "unattributed" || kind === "ordinal" || ((kind === "role" || kind === "company") && hasProse(profile)))
    return "answer";
  const namesField = label || isPrivate || isClosedEnded || profile.shape || (mentionedKind && !hasProse(profile));
  return kind === "ignore" && !namesField ? "answer" : kind;
}

/** Where questions are cells, a form's fields arrive as answers too. Returns each such question's kind. */
export function findFields(applications: Application[]): Map<string, Classification> {
  const byQuestion = Map.groupBy(
    applications.flatMap(({ answers }) => answers),
    ({ question }) => question,
  );
  const fields = new Map<string, Classification>();
  for (const [question, answers] of byQuestion) {
    const kind = classifyAnswers(
      question,
      answers.map(({ text }) => text),
    );
    if (kind !== "answer") fields.set(question, kind);
  }
  return fields;
}

/** Moves the answers to `fields` into the name, the role and the known values, or drops them. */
export function extractFormFields(applications: Application[], fields: Map<string, Classification>): void {
  if (!fields.size) return;
  const firstEssay = applications
    .flatMap(({ answers }) => answers)
    .find(({ question }) => !fields.has(question))?.question;

  for (const application of applications) {
    const { answers } = application;
    const findText = (kind: Classification, part = "full"): string => {
      const answer = answers.find(
        ({ question }) => fields.get(question) === kind && (kind !== "name" || findNamePart(question) === part),
      );
      return normalizeWhitespace(answer?.text ?? "")
        .slice(0, LIMITS.labelCharacters)
        .toWellFormed();
    };
    application.name ||= joinName(findText("name", "family"), [findText("name") || findText("name", "given")]);
    application.role ||= findText("role");
    for (const { question, text } of answers) {
      const kind = fields.get(question);
      if (isPersonalKind(kind)) addKnownValues(application, parseKnownValues(kind, text));
    }
    application.answers = answers.filter(({ question }) => !fields.has(question));
    // An applicant who filled in only the fields left the essay blank.
    if (!application.answers.length && firstEssay) application.answers = [{ question: firstEssay, text: "" }];
  }
}
