export const KIT_LIMITS = { questionCount: 30, probeCount: 10, textLength: 500 };
