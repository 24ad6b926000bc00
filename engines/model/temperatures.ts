/** The configured temperatures by stage name. The key `ALL_STAGES` applies to each stage that has no entry. */
export type Temperatures = Record<string, number>;

export const ALL_STAGES = "*";
/** OpenAI's recommendation for GPT-OSS. At lower temperatures, reasoning can repeat itself until it is cut off. */
export const REASONING_TEMPERATURE = 1;
/** At temperature 0, a new sample would repeat the invalid reply. */
export const MIN_RESAMPLE_TEMPERATURE = 0.3;

export const getConfiguredTemperature = (temperatures: Temperatures | undefined, stage: string): number | undefined =>
  temperatures?.[stage] ?? temperatures?.[ALL_STAGES];
