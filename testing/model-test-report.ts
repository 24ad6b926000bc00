/** An invented report, for tests of its display and storage. */
export const MODEL_TEST_REPORT = {
  finishedAt: "2030-03-02T09:30:00.000Z",
  model: "invented-model",
  servers: [{ url: "http://127.0.0.1:8000/v1", software: "vllm" }],
  effort: "low",
  promptsVersion: "0123abcd",
  claims: {
    caughtByVerifier: [150, 200],
    caughtByVerifierOrCode: [190, 200],
    rejectedByVerifier: [4, 180],
    uncheckedCount: 0,
  },
  questions: { stopped: [45, 50], stoppedByModel: [25, 30], wronglyStopped: [1, 24], uncheckedCount: 0 },
  samples: {
    applicantCount: 30,
    meanCharacterCount: 2400,
    seconds: 54,
    hadOutage: false,
    firstPass: [400, 500],
    fallback: [10, 500],
    failure: [0, 500],
    callCount: 240,
    promptTokens: 600_000,
    outputTokens: 90_000,
    cachedTokens: 360_000,
    reasoningTokens: { total: 48_000, maxPerCall: 900 },
  },
};
