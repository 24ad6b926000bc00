import { createViolationIf, type Violation } from "./violation.ts";

const FIRST_PERSON =
  /(?<![\w/])(?:I(?![\w/])|[Mm]y\b|[Ww]e\b|[Oo]ur\b)|(?<![가-힣])(?:저는|제가|저의|저희|나는)(?![가-힣])/;

/** Rejects the first person, so that generated text cannot be mistaken for the applicant's. */
export const checkVoice = (text: string): Violation[] =>
  createViolationIf(FIRST_PERSON.test(text), "voice", "Write in the third person.");
