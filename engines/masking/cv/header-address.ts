import { findSpans, type Span } from "../../essay/span.ts";
import { type Detection, toDetections } from "../detection.ts";
import { COUNTRY, KOREAN_PLACE, US_STATE, US_STATE_NAME } from "../detectors/places.ts";
import { findCaptures, PROPER_NOUN } from "../pattern.ts";

const { raw } = String;
const SEGMENT = /[\p{L}\d#](?:[^|•·]{0,118}[\p{L}\d])?/gu;
const POSTAL_CODE = /(?<![\d+-])\d{5,6}(?![\d-])/;
const ADDRESS_WORD = /\b(?:Flat|Apt|Apartments?|Road|Street|Avenue|Lane|Block|Sector|Floor|Nagar|Colony|District)\b/;
const PROSE = /\b[a-z]{2,} [a-z]{2,} [a-z]{2,}\b|[가-힣]다(?![가-힣])|[@:]/;
const PLACE = new RegExp(
  raw`(?<=^|[^\p{L}\d ,] |(?:Location|Based in):? )(${KOREAN_PLACE}|${PROPER_NOUN}, (?:${US_STATE}|${US_STATE_NAME}|${COUNTRY})(?:, ${COUNTRY})?)(?=$| [^\p{L}\d ])`,
  "dgu",
);

/** In a CV's header, a postal code or a town alone is where the applicant lives, in whatever country's format. */
export function findHeaderAddresses(line: string): Detection[] {
  const isAddress = (span: Span): boolean => {
    const segment = line.slice(...span);
    return segment.includes(",") && (POSTAL_CODE.test(segment) || ADDRESS_WORD.test(segment)) && !PROSE.test(segment);
  };
  return [
    ...toDetections("field", findSpans(line, SEGMENT).filter(isAddress)),
    ...toDetections("region", findCaptures(line, [PLACE])),
  ];
}
