import type { Language } from "#engines/essay/language";

export const SAMPLES: Record<Language, { name: string; url: string; companies: string[] }> = {
  ko: {
    name: "누리물산 신입 공채",
    url: "/samples/invented-korean.csv",
    companies: ["누리물산"],
  },
  en: {
    name: "Larkfield Logistics hiring",
    url: "/samples/invented-english.csv",
    companies: ["Larkfield Logistics", "Larkfield"],
  },
};

/**
 * Recorded model results for the first applicants of the English sample. The model's Korean output was too poor to
 * include.
 */
export const SAMPLE_RESULTS = "public/samples/invented-english.results.json";
