import { EN_PATTERNS } from "./prohibited-patterns-en.ts";
import { KO_PATTERNS } from "./prohibited-patterns-ko.ts";

export const PRESETS = ["kr", "eu", "us"] as const;
export type Preset = (typeof PRESETS)[number];

/** A topic that an interviewer must not raise. Rules match direct phrasing, and the model gets `topic` for indirect phrasing. */
export interface Category {
  id: string;
  topic: string;
  /** Where hiring rules or official guidance restrict the topic, in all or part of the region. */
  presets: Preset[];
  ko: RegExp;
  en: RegExp;
}

function createCategory(id: keyof typeof KO_PATTERNS, topic: string, presets: Preset[] = [...PRESETS]): Category {
  return { id, topic, presets, ko: KO_PATTERNS[id], en: EN_PATTERNS[id] };
}

/** The first match names a question's topic, so a relative's illness comes before relatives and health. */
export const CATEGORIES: Category[] = [
  createCategory("appearance", "height, weight or looks"),
  createCategory("home-region", "birthplace or home region"),
  createCategory("marriage", "marriage or a partner"),
  createCategory("children", "pregnancy or children"),
  createCategory("family-illness", "illness in the family"),
  createCategory("family", "relatives' jobs, schooling or wealth"),
  createCategory("finances", "own property or debt"),
  createCategory("age", "age"),
  createCategory("sex", "sex, orientation or gender identity"),
  createCategory("health", "health or disability"),
  createCategory("religion", "religion"),
  createCategory("politics", "politics or union membership"),
  createCategory("race", "race or nationality"),
  createCategory("criminal-record", "criminal record"),
  createCategory("pay-history", "past or present pay", ["eu", "us"]),
  createCategory("school", "the name of a school", ["kr"]),
  createCategory("military", "military status or exemption (work done during service is fine)", ["kr", "us"]),
  createCategory("national-id", "a national id number"),
];
