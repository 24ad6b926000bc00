import { hashKey } from "@tanstack/react-query";
import type { KitEdit } from "#lib/features/kits/save-kit";
import type { KitQuestion } from "#lib/features/kits/stored-questions";

export type KitContent = Pick<KitEdit, "questions" | "day">;

const isEqual = (first: unknown, second: unknown): boolean => hashKey([first]) === hashKey([second]);

const findQuestion = ({ questions }: KitContent, key: string): KitQuestion | undefined =>
  questions.find((question) => question.key === key);

/** Three-way merge of an unsaved edit of `base` with a newer saved kit. A question that both changed appears twice. */
export function mergeKitEdit(base: KitContent, local: KitContent, remote: KitContent): KitContent {
  const mergedQuestions = local.questions.flatMap((question) => {
    const [baseQuestion, remoteQuestion] = [findQuestion(base, question.key), findQuestion(remote, question.key)];
    if (isEqual(question, baseQuestion)) return remoteQuestion ?? [];
    if (!remoteQuestion || isEqual(remoteQuestion, baseQuestion) || isEqual(remoteQuestion, question)) return question;
    return [remoteQuestion, { ...question, key: `${question.key}+` }];
  });
  const remoteAdditions = remote.questions.filter(
    (question) => !findQuestion(local, question.key) && !isEqual(question, findQuestion(base, question.key)),
  );
  return { day: local.day === base.day ? remote.day : local.day, questions: [...mergedQuestions, ...remoteAdditions] };
}
