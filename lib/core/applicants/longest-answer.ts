import type { Application } from "#engines/essay/revision";

/**
 * Returns the longest answer's text, to identify a row that has no id. Unlike the full list of answers, it does not
 * depend on which short columns were imported.
 */
export const getLongestAnswer = ({ answers }: Pick<Application, "answers">): string =>
  answers.reduce((longest, { text }) => (text.length > longest.length ? text : longest), "");
