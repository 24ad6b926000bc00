import { type Estimate, estimateRate, Z_95 } from "#lib/features/impact/statistics";

/** Counts of (judge, labeller) answers: (yes, yes), (yes, no), (no, yes), (no, no). */
export type ConfusionMatrix = [number, number, number, number];

export interface Calibration {
  labelCount: number;
  /** Null below `MIN_LABELS` or `MIN_LABELS_PER_CLASS`. */
  metrics: { agreement: Estimate; kappa: Estimate } | null;
}

export const MIN_LABELS = 20;
/** If nearly all labels are "yes", agreement does not measure how the judge handles the "no" class. */
export const MIN_LABELS_PER_CLASS = 3;

/** Cohen's kappa, with the large-sample standard error of Fleiss, Cohen and Everitt. */
function computeKappa(matrix: ConfusionMatrix): { value: number; standardError: number } {
  const total = matrix.reduce((sum, count) => sum + count);
  const [both, judgeOnly, personOnly, neither] = matrix.map((count) => count / total) as ConfusionMatrix;
  const [judge, person] = [both + judgeOnly, both + personOnly];
  const chance = judge * person + (1 - judge) * (1 - person);
  const value = (both + neither - chance) / (1 - chance);
  const diagonalTerm =
    both * (1 - (judge + person) * (1 - value)) ** 2 + neither * (1 - (2 - judge - person) * (1 - value)) ** 2;
  const offDiagonalTerm =
    (1 - value) ** 2 * (judgeOnly * (person + 1 - judge) ** 2 + personOnly * (1 - person + judge) ** 2);
  const variance = (diagonalTerm + offDiagonalTerm - (value - chance * (1 - value)) ** 2) / (total * (1 - chance) ** 2);
  return { value, standardError: Math.sqrt(variance) };
}

export function computeCalibration(matrix: ConfusionMatrix): Calibration {
  const [both, judgeOnly, personOnly, neither] = matrix;
  const labelCount = both + judgeOnly + personOnly + neither;
  if (labelCount < MIN_LABELS || Math.min(both + personOnly, judgeOnly + neither) < MIN_LABELS_PER_CLASS)
    return { labelCount, metrics: null };
  const { value } = computeKappa(matrix);
  // An empty cell can make the standard error zero, which would overstate confidence, so 0.5 is added to each cell.
  const { standardError } = computeKappa(
    matrix.includes(0) ? (matrix.map((count) => count + 0.5) as ConfusionMatrix) : matrix,
  );
  const kappa = {
    value,
    low: Math.max(-1, value - Z_95 * standardError),
    high: Math.min(1, value + Z_95 * standardError),
  };
  return { labelCount, metrics: { agreement: estimateRate({ selected: both + neither, total: labelCount }), kappa } };
}
