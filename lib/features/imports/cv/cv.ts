import { hash } from "node:crypto";
import { z } from "zod";
import type { KnownValue } from "#engines/essay/known-value";
import { type Application, omissionsSchema } from "#engines/essay/revision";
import type { CvName } from "#engines/masking/cv-name/cv-name";
import { isSameName, matchHandles } from "#engines/masking/cv-name/name-match";

/** A file that has been read, and not yet matched to an applicant. */
export const cvSchema = z.object({
  file: z.string(),
  text: z.string(),
  omissions: omissionsSchema.optional(),
  path: z.object({
    idSources: z.array(z.string()),
    id: z.string().optional(),
    name: z.string(),
    directory: z.string().optional(),
  }),
  /** The name detected in `text`. */
  detected: z.object({
    name: z.string(),
    aliases: z.array(z.string()),
    isCertain: z.boolean(),
    candidates: z.array(z.string()),
  }),
});
export type Cv = z.infer<typeof cvSchema>;

export const hashCvText = (text: string): string => hash("sha256", text);

/** Derives the id from the text, because two applicants' files may have the same name. */
export const generateId = ({ text }: Cv): string => `CV-${hashCvText(text).slice(0, 10)}`;

export function containsName({ text }: Cv, name: string): boolean {
  const normalizeLetters = (value: string): string => value.replace(/[^\p{L}]/gu, "").toLowerCase();
  return normalizeLetters(name) !== "" && normalizeLetters(text).includes(normalizeLetters(name));
}

/** Combines the names from the CV's text and path. `isCertain` is false if they conflict. */
export function resolveName(cv: Cv): CvName {
  const { detected, path } = cv;
  if (!path.name) return detected;
  if (detected.name && [detected.name, ...detected.aliases].some((name) => isSameName(name, path.name))) {
    // `0412_한가람.pdf` may contain an English CV.
    const prefersPath = /[가-힣]/.test(path.name) && !/[가-힣]/.test(detected.name);
    return prefersPath ? { ...detected, name: path.name, aliases: [detected.name, ...detected.aliases] } : detected;
  }
  const candidates = [...new Set([...detected.candidates, path.name])];
  // A name after an id follows the documented file name pattern. Without an id, it may be a company's name.
  if (path.id === undefined) return detected.isCertain ? detected : { ...detected, name: path.name, candidates };
  if (detected.isCertain) return { ...detected, isCertain: false, candidates };
  return { name: path.name, aliases: [], isCertain: !detected.name || containsName(cv, path.name), candidates };
}

/** Returns the `names` that differ from `applicantName`, as known values for masking. */
export const toKnownNames = (names: string[], applicantName: string): KnownValue[] =>
  [...new Set(names)].filter((value) => value && value !== applicantName).map((value) => ({ kind: "name", value }));

/**
 * Builds an application with only this CV. The id is generated if the path's id is missing, spells the name, or
 * `isIdTaken`.
 */
export function toApplication(
  cv: Cv,
  { name, aliases }: Pick<CvName, "name" | "aliases">,
  isIdTaken = false,
): Application {
  const { id } = cv.path;
  const hasGeneratedId = id === undefined || isIdTaken || matchHandles(name, [id]) === "full";
  return {
    id: hasGeneratedId ? generateId(cv) : id,
    hasGeneratedId,
    name,
    knownValues: toKnownNames(aliases, name),
    role: "",
    answers: [],
    cv: cv.text,
    cvOmissions: cv.omissions,
  };
}
