import type { KnownValue } from "#engines/essay/known-value";
import type { AnswerKind } from "../essay/revision.ts";
import { findCvFields } from "./cv/fields.ts";
import { detectCvName } from "./cv-name/cv-name.ts";
import { type Detection, toDetections } from "./detection.ts";
import { findAddresses } from "./detectors/addresses.ts";
import { findAges } from "./detectors/ages.ts";
import { findEmails } from "./detectors/emails.ts";
import { findEnglishRelatives } from "./detectors/english-relatives.ts";
import { listBusinessNames } from "./detectors/family-businesses.ts";
import { findFormField } from "./detectors/form-fields.ts";
import { findIdNumbers } from "./detectors/id-numbers.ts";
import { findKoreanRelatives } from "./detectors/korean-relatives.ts";
import { findLinks } from "./detectors/links.ts";
import { findPhones } from "./detectors/phones.ts";
import { findRegions } from "./detectors/regions.ts";
import { findSchools } from "./detectors/schools.ts";
import { findKnownValue, findLiteral } from "./find-known-value.ts";
import { foldText } from "./fold-text.ts";
import { findStatedNames } from "./names/stated-names.ts";

/** The identifying values from the applicant's table row. */
export interface Identity {
  name: string;
  knownValues?: KnownValue[];
}

export interface Document {
  kind: AnswerKind;
  question?: string;
  text: string;
}

/** Each known value costs a search of every document, so a text that states hundreds must not make that quadratic. */
const MAX_DERIVED_VALUES = 40;

/** Returns the identifying spans of each document. A value that is detected in one document is masked in all of them. */
export function findDetections(documents: Document[], { name, knownValues = [] }: Identity): Detection[][] {
  const detected = documents.map(({ kind, question = "", text }) => {
    const folded = foldText(text);
    return { kind, text, folded, detections: [...findFormField(question, text), ...runDetectors(folded, kind)] };
  });
  const derived = detected.flatMap(({ kind, text, folded, detections }): KnownValue[] => [
    ...(kind === "cv" ? findCvNames(text) : []),
    ...detections.flatMap((detection) => toKnownValue(folded, detection)),
  ]);
  const values = deduplicate([
    { kind: "name", value: name },
    ...knownValues,
    ...deduplicate(derived).slice(0, MAX_DERIVED_VALUES),
  ]);
  const businessNames = [
    ...new Set(
      detected.flatMap(({ folded, detections }) =>
        detections.flatMap(({ kind, span }) => (kind === "family" ? listBusinessNames(folded, span) : [])),
      ),
    ),
  ].slice(0, MAX_DERIVED_VALUES);
  return detected.map(({ kind, folded, detections }) => {
    const known = values.flatMap((value) => findKnownValue(folded, value));
    const nameSpans = known.filter((detection) => detection.kind === "name").map(({ span }) => span);
    const businesses = businessNames.flatMap((value) => findLiteral(folded, value, { matchCase: true }));
    return [
      ...known,
      ...detections,
      ...toDetections("family", businesses),
      ...toDetections("contact", findLinks(folded, nameSpans, kind === "cv")),
    ];
  });
}

function findCvNames(cv: string): KnownValue[] {
  const { name, aliases } = detectCvName(cv);
  return [name, ...aliases].map((value) => ({ kind: "name", value }));
}

const deduplicate = (values: KnownValue[]): KnownValue[] => [
  ...new Map(values.map((known) => [`${known.kind} ${known.value}`, known])).values(),
];

function runDetectors(text: string, kind: AnswerKind): Detection[] {
  return [
    ...toDetections("name", findStatedNames(text)),
    ...toDetections("contact", [...findEmails(text), ...findPhones(text), ...findIdNumbers(text)]),
    ...toDetections("address", findAddresses(text)),
    ...toDetections(kind === "cv" ? "field" : "age", findAges(text)),
    ...toDetections("region", findRegions(text)),
    ...toDetections("family", [...findKoreanRelatives(text), ...findEnglishRelatives(text)]),
    ...(kind === "cv" ? findCvFields(text) : toDetections("school", findSchools(text))),
  ];
}

function toKnownValue(text: string, { kind, span }: Detection): KnownValue[] {
  const value = text.slice(...span);
  if (kind === "name" || kind === "school" || kind === "address") return [{ kind, value }];
  return kind === "contact" && value.includes("@") ? [{ kind: "email", value }] : [];
}

/** The known values that occur in `documents`, and every name. The rest are not needed for masking, so are not stored. */
export function selectValuesToStore(documents: Document[], knownValues: KnownValue[] = []): KnownValue[] {
  const text = knownValues.length ? foldText(documents.map((document) => document.text).join("\n")) : "";
  return deduplicate(knownValues).filter((known) => known.kind === "name" || findKnownValue(text, known).length);
}
