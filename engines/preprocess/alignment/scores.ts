/** How well each answer (row) fits each question (column), roughly as log odds. */
export type Scores = number[][];

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
export const computeMean = (values: number[]): number => sum(values) / (values.length || 1);
export const createZeroMatrix = (length: number): number[] => new Array(length).fill(0);
export const getScore = (scores: Scores, answer: number, question: number): number => scores[answer]?.[question] ?? 0;

export function addScore(values: number[] | undefined, index: number, amount: number): void {
  if (values) values[index] = (values[index] ?? 0) + amount;
}
