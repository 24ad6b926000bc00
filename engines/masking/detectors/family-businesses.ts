import type { Span } from "../../essay/span.ts";
import { getContext, PROPER_NOUN } from "../pattern.ts";
import { BUSINESS } from "./korean-relatives.ts";

const OWNED_BEFORE = /\b(?:owns?|owned|runs?|ran|founded|opened|started|(?:shop|store|business|restaurant|farm),) $/;
const ENGLISH_NAME = new RegExp(`^${PROPER_NOUN}`);
export const KOREAN_BUSINESS_NAME = new RegExp(`(?<![가-힣])([가-힣]{3,}?)${BUSINESS}$`);

/**
 * The names of the business at `span`, a relative's detail, which identify the family wherever they recur.
 * A relative's employer has none: the applicant may have worked there too.
 */
export function listBusinessNames(text: string, span: Span): string[] {
  const value = text.slice(...span);
  const [koreanName] = KOREAN_BUSINESS_NAME.exec(value) ?? [];
  if (koreanName) return [koreanName];
  const [englishName] = ENGLISH_NAME.exec(value) ?? [];
  if (!englishName || !OWNED_BEFORE.test(getContext(text, span).before)) return [];
  return [englishName, ...(/^\w{7,}(?= )/.exec(englishName) ?? [])];
}
