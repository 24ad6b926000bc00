import { findQuantities, type Quantity } from "./quantities.ts";

const roundValue = (value: number): number => Number(value.toPrecision(12));
const formatMeasure = ({ value, size, dimension }: Quantity): string => `${roundValue(value * size)} ${dimension}`;

/** Numbers that the source lacks, by value and unit: "세 명" is "3명" and 2년 is 24개월, but 15% is not 15%p. */
export function findNewNumbers(claim: string, source: string): string[] {
  const claimed = findQuantities(claim).filter(({ loose }) => !loose);
  if (!claimed.length) return [];
  const known = findQuantities(source);
  const measures = new Set(known.map(formatMeasure));
  const values = new Set(known.map(({ value }) => roundValue(value)));
  const figures = new Set(known.filter(({ loose }) => !loose).map(({ value, size }) => roundValue(value * size)));
  const isKnown = (quantity: Quantity): boolean => {
    const { value, dimension, ratio } = quantity;
    if (!dimension && values.has(roundValue(value))) return true;
    if (measures.has(formatMeasure(quantity)) || measures.has(`${roundValue(value)} `)) return true;
    return !!ratio && [...figures].some((figure) => figure > 0 && figures.has(roundValue(figure * ratio)));
  };
  return [...new Set(claimed.filter((quantity) => !isKnown(quantity)).map(({ written }) => written))];
}
