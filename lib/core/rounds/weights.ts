/** A scorecard form's weights, by competency id. */
export type Weights = Record<string, number>;

/** Weight 0 means that the form omits the competency. One that the form does not list has weight 1. */
export const getWeight = (weights: Weights, competencyId: string): number =>
  Object.hasOwn(weights, competencyId) ? (weights[competencyId] as number) : 1;

/** Returns the weighted mean of the rated competencies, or null if there are none. A blank rating is not a zero. */
export function computeWeightedRating(
  competencies: Record<string, { rating: number | null }>,
  weights: Weights,
): number | null {
  let [sum, totalWeight] = [0, 0];
  for (const [id, { rating }] of Object.entries(competencies)) {
    if (rating === null) continue;
    sum += rating * getWeight(weights, id);
    totalWeight += getWeight(weights, id);
  }
  return totalWeight ? Math.round((sum / totalWeight) * 100) / 100 : null;
}
