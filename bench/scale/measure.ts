const STARTED_AT = performance.now();

export const toTwoDecimals = (value: number): number => Number(value.toFixed(2));

export function logProgress(message: string): void {
  console.error(`${String(Math.round((performance.now() - STARTED_AT) / 1000)).padStart(5)} s  ${message}`);
}

export async function measureSeconds<T>(task: () => Promise<T>): Promise<[seconds: number, result: T]> {
  const startedAt = performance.now();
  const result = await task();
  return [(performance.now() - startedAt) / 1000, result];
}

/** Returns the nearest-rank percentile, for a `fraction` in (0, 1]. NaN if `values` is empty. */
export const computePercentile = (values: number[], fraction: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * fraction) - 1] ?? Number.NaN;
