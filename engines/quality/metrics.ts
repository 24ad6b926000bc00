/** Maps each experiment metric to its source. */
export const METRICS = {
  fabrication: "code",
  firstPass: "code",
  fallback: "code",
  failure: "code",
  evidenceStability: "code",
  consistency: "judge",
  keywordAgreement: "people",
  evidenceAgreement: "people",
  verifierAgreement: "people",
  coverageAgreement: "people",
  calls: "cost",
  promptTokens: "cost",
  outputTokens: "cost",
} as const;
export type MetricName = keyof typeof METRICS;
