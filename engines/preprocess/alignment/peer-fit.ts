import { type Answer, isBlank } from "./features.ts";
import { addScore, computeMean, createZeroMatrix, getScore, type Scores, sum } from "./scores.ts";

/** Limits the confidence from a small sample, and from forms whose answers are nearly identical. */
const MAX_SEPARATION = 3;

/**
 * Scores answers by their similarity to each column of `sample`. A row of `sample`, passed as the same array, is
 * compared with the other rows only.
 */
export function scoreAgainstPeers(sample: Answer[][]): (answers: Answer[]) => Scores {
  const size = sample[0]?.length ?? 0;
  const counts = new Map<number, number[]>();
  const createZeroScores = (): number[] => createZeroMatrix(size);
  const totals = createZeroScores();
  const count = (answers: Answer[], amount: number): void => {
    for (const [column, { features }] of answers.entries()) {
      addScore(totals, column, amount * features.length);
      for (const feature of features) addScore(counts.getOrInsertComputed(feature, createZeroScores), column, amount);
    }
  };
  for (const answers of sample) count(answers, 1);

  const compare = (answers: Answer[]): Scores => {
    const all = sum(totals) || 1;
    const shares = totals.map((total) => total / all);
    return answers.map((answer) =>
      isBlank(answer) ? createZeroMatrix(size) : computeSimilarity(answer.features, counts, shares),
    );
  };
  const heldOut = new Map<Answer[], Scores>();
  for (const answers of sample) {
    count(answers, -1);
    heldOut.set(answers, compare(answers));
    count(answers, 1);
  }
  const weight = createCalibration([...heldOut.values()]);
  return (answers) => (heldOut.get(answers) ?? compare(answers)).map((row) => row.map((score) => score * weight));
}

/** Each feature adds to the score of the columns in which it is over-represented. */
function computeSimilarity(features: number[], counts: Map<number, number[]>, shares: number[]): number[] {
  const votes = new Float64Array(shares.length);
  for (const feature of features) {
    const seen = counts.get(feature);
    if (!seen) continue;
    let total = 0;
    for (let column = 0; column < seen.length; column++) total += seen[column] ?? 0;
    const trust = 1 / (total + 3);
    for (let column = 0; column < seen.length; column++) {
      votes[column] = (votes[column] ?? 0) + ((seen[column] ?? 0) - total * (shares[column] ?? 0)) * trust;
    }
  }
  return shares.map((share, column) => (share ? (votes[column] ?? 0) / Math.sqrt(share * features.length) : 0));
}

/** Converts similarity to log odds, scaled by how well it separates the sample's own columns. */
function createCalibration(sample: Scores[]): number {
  const leads = sample.flatMap((scores) =>
    scores.flatMap((row, own) =>
      row.some(Boolean)
        ? row.flatMap((score, other) => (other === own ? [] : [getScore(scores, own, own) - score]))
        : [],
    ),
  );
  const lead = computeMean(leads);
  if (lead <= 0) return 0;
  const variance = computeMean(leads.map((value) => (value - lead) ** 2)) / 2;
  const oddsPerAnswer = Math.min(lead ** 2 / variance, MAX_SEPARATION ** 2);
  return ((oddsPerAnswer / lead) * (sample.length - 1)) / (sample.length + 3);
}
