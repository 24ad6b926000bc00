import { z } from "zod";

export const languageSchema = z.enum(["ko", "en"]);
export type Language = z.infer<typeof languageSchema>;

export const LANGUAGE_NAMES: Record<Language, string> = { ko: "Korean", en: "English" };

/** Counts words, not letters: Korean prose about software is full of long Latin names. */
export function detectLanguage(text: string): Language {
  let [korean, english] = [0, 0];
  let previous: Language | undefined;
  for (let at = 0; at < text.length; at++) {
    const script = getScript(text.charCodeAt(at));
    if (script === "ko" && previous !== "ko") korean++;
    if (script === "en" && previous !== "en") english++;
    previous = script;
  }
  return korean * 2 > english ? "ko" : "en";
}

function getScript(code: number): Language | undefined {
  if (code >= 0xac00 && code <= 0xd7a3) return "ko";
  return (code | 32) >= 0x61 && (code | 32) <= 0x7a ? "en" : undefined;
}
