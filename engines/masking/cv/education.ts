import { findSpans, type Span } from "../../essay/span.ts";
import { type Detection, toDetections } from "../detection.ts";
import { KOREAN_PLACE } from "../detectors/places.ts";
import { findSchoolNames, findSchools } from "../detectors/schools.ts";
import { buildAlternation, MONTH, PROPER_NOUN } from "../pattern.ts";
import type { Row } from "./rows.ts";

const { raw } = String;
const DEGREE =
  /졸업|학위|[학석박]사|전공|수료|재학|중퇴|\b(?:[BM]\.?(?:Sc?|A|E|Eng|Tech|Com|BA|FA)\b|LL\.?[BM]\b|Ph\.?D|Bachelor|Master|Diploma|Associate of)/;
/** A part of a line that is a proper noun and nothing else. */
const SEGMENT = new RegExp(raw`(?<=^|[,|(•·-] ?|\d |\b(?:at|from) )${PROPER_NOUN}(?=$| ?[,|()•·]| -| \d)`, "g");
const SUBJECT = new RegExp(
  raw`(?:ics|logy|ing|tion|ment|istry|ance|ence|ences|ies|ure|ism|graphy|ory)\b|\b(?:${MONTH}|${buildAlternation(`Business Law Arts? Design English French Spanish
    German Korean Chinese Japanese Music Philosophy Medicine Health Systems Relations Policy Media Commerce Work Chain Resources Honou?rs Hons
    Laude Class First Merit List Minor Major GPA CGPA Present Current Expected Thesis Degree Certificate HSC SSC GCSEs? Levels? IB Baccalaureate? Abitur`)})\b`,
);
const PLACE = new RegExp(`(?<![가-힣])${KOREAN_PLACE}(?:캠퍼스)?(?![가-힣])`, "g");

/** The schools that a row names, and their towns. A school under work experience is an employer. */
export function findEducation({ text, section }: Row): Detection[] {
  const hasDegree = DEGREE.test(text);
  if (section !== "education" && !hasDegree) return section === "work" ? [] : toDetections("school", findSchools(text));
  const schools = findSchoolNames(text);
  if (section !== "education" || !(hasDegree || schools.length)) return toDetections("school", schools);
  // A cell that is neither a degree nor a subject is an unlisted school or its location.
  const isUnexplained = (span: Span): boolean =>
    !DEGREE.test(text.slice(...span)) && !SUBJECT.test(text.slice(...span));
  const places = [...findSpans(text, SEGMENT).filter(isUnexplained), ...findSpans(text, PLACE)];
  return [...toDetections("school", schools), ...toDetections("region", places)];
}
