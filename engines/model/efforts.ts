/** `none` is for a non-reasoning model. It gets a small token allowance, so a looping reply is truncated sooner. */
export const EFFORTS = ["none", "low", "medium", "high"] as const;
export type Effort = (typeof EFFORTS)[number];

/** The effort that is requested if none is configured. It is not sent to a server that rejects it. */
export const DEFAULT_EFFORT: Effort = "low";

/** The minimum reasoning allowance in `max_tokens`. Journal keys include these values, so they must not change. */
export const REASONING_TOKENS: Record<Effort, number> = { none: 64, low: 1024, medium: 4096, high: 16_384 };
