export interface AssignmentDemand {
  /** The number of additional readers that the applicant needs. */
  requiredCount: number;
  isEligible(reader: string): boolean;
}

/**
 * Returns, for each demand, the eligible readers with the lowest load, and increments `loads` in place. Each search
 * starts at a different index, so that ties do not always pair the same readers.
 */
export function balanceAssignments(demands: AssignmentDemand[], loads: Map<string, number>): string[][] {
  const readers = [...loads.keys()];
  let selectionCount = 0;
  return demands.map(({ requiredCount, isEligible }) => {
    const selectedReaders: string[] = [];
    while (selectedReaders.length < requiredCount) {
      const startIndex = Math.floor(((++selectionCount * Math.SQRT2) % 1) * readers.length);
      let leastLoaded: [reader: string, load: number] | undefined;
      for (let offset = 0; offset < readers.length; offset++) {
        const reader = readers[(startIndex + offset) % readers.length] as string;
        const load = loads.get(reader) ?? 0;
        if ((!leastLoaded || load < leastLoaded[1]) && !selectedReaders.includes(reader) && isEligible(reader))
          leastLoaded = [reader, load];
      }
      if (!leastLoaded) break;
      selectedReaders.push(leastLoaded[0]);
      loads.set(leastLoaded[0], leastLoaded[1] + 1);
    }
    return selectedReaders;
  });
}
