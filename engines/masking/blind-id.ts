import { findEmails } from "./detectors/emails.ts";
import { foldText } from "./fold-text.ts";
import { findName } from "./names/find-name.ts";

const PHONE_NUMBER = /^(?:\+\d[\d ()-]{8,}|01[016-9][ .-]?\d{3,4}[ .-]?\d{4}|\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4})$/;
/** Letters with no digit, as in "Nora Whitlock", "nwhitlock" or "한가람". */
const WORDS_ONLY = /^(?=.*(?:\p{Ll}{2}|[^\p{sc=Latin}\P{L}]|\p{L}{3}[ ,]+\p{L}{2}))\D+$/u;

function isIdentifying(id: string, name: string): boolean {
  if (id.includes("@") || findEmails(id).length || PHONE_NUMBER.test(id) || WORDS_ONLY.test(id)) return true;
  if (!/\p{L}{2}/u.test(id)) return false;
  const parts = name.toLowerCase().match(/[a-z]{3,}|[가-힣]{2,}/g) ?? [];
  const hasPart = parts.some((part) => id.toLowerCase().includes(/^[가-힣]{3}$/.test(part) ? part.slice(1) : part));
  return hasPart || findName(id.replace(/[\d_]/g, " "), name).length > 0;
}

/** The id for a reader of the masked view: `id` itself, or the applicant's position where `id` would say who they are. */
export const getBlindId = (id: string, name: string, position: number): string =>
  isIdentifying(foldText(id), foldText(name)) ? `#${position}` : id;
