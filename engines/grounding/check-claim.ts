import type { Essay, Sentence } from "#engines/essay/essay";
import { detectLanguage, LANGUAGE_NAMES, type Language } from "#engines/essay/language";
import { splitSentences } from "#engines/essay/split-sentences";
import { computeTermOverlap, extractStems } from "#engines/essay/terms";
import { findWrongEmployer, isPlanStatedAsDone, isTeamWorkClaimedAsOwn } from "./attribution.ts";
import { findNewNames } from "./names.ts";
import { hasFlippedNegation } from "./negation.ts";
import { findNewNumbers } from "./numbers.ts";
import { createViolationIf, type Violation } from "./violation.ts";

export const THRESHOLDS = {
  /** The share of a claim's content words that its source must have. Low, since a paraphrase uses synonyms. */
  minSharedWords: 0.125,
  /** A sentence with fewer content words is judged only with the rest of its claim. */
  minWordsInSentence: 4,
  lengthTolerance: 1.1,
};

const PRAISE =
  /\b(?:excellent|outstanding(?! (?:claims|invoices|orders|payments|issues|tickets|balances?|debts?|tasks))|impressive|exceptional|remarkabl[ey]|admirabl[ey]|talented|ideal(?= candidate| fit| applicant| for)|well-suited|brilliant|superb|exemplary|commendabl[ey]|extraordinary|highly (?:skilled|capable|qualified)|(?:strong|weak|great|good|poor) (?:candidate|fit|applicant|leadership))|뛰어[난나]|탁월|훌륭|우수[한하]|인상적|돋보|출중|모범적|놀라운|적합한 (?:인재|지원자)|적임자/gi;
/** Reporting phrases that any summary may use. They need no support in the source. */
const REPORTING =
  /\b(?:applicant|candidate|describes?|states?|says?|reports?|mentions?|explains?|writes?)\b|\bas a result\b|지원자\S{0,3}|또한|그 결과|앞으로|(?:밝|설명|서술|언급|기술)\S{0,5}다/gi;
const REPORTING_ENDING = /(?:밝|설명|서술|언급|기술)\S{0,5}다\W?$/;
/** Stock interview phrases. Their numbers and acronyms are not claims about the applicant. */
const ASKING = new RegExp(
  [
    String.raw`\b(?:one or two|two or three|\d (?:or|to) \d{1,2}|\d ?[-–] ?\d{1,2})\b(?! ?%)`,
    String.raw`\b(?:two|three|five|[1-5]) (?:\w+ )?(?:examples?|things?|reasons?|ways?|lessons?|steps?|words?|sentences?|options?|priorities|tasks|deadlines|people|colleagues|strengths?|situations?)\b`,
    String.raw`\b(?:first|next) \w{1,9} (?:days|weeks|months|years)|\b\w{1,9} years from now|\byourself in \w{1,9} years|\b(?:in )?one (?:minute|day)|\b(?:twice|half) (?:as|the)\b|\bSTAR\b`,
    String.raw`\bSituation, Task, Action,? (?:and )?Result`,
    String.raw`(?:[한두세네]{1,2}|다섯|\d(?:~\d)?) ?(?:가지|문장|번째)|한두 ?\S|두 (?:사람|분|개)|(?:입사 후|향후|앞으로|첫|최근) ?(?:\d{1,3}|[한두세]) ?(?:년|개월|달|일)|\d{1,2}년 [후뒤]|1분|10점 만점|절반`,
  ].join("|"),
  "gi",
);

interface Source {
  sentences: string[];
  /** Names and words that need no citation. */
  setting: string;
  /** The surrounding sentences, which identify the employer for the cited ones. */
  surroundings: string[];
  language: Language;
}

const splitIntoSentences = (text: string): string[] => splitSentences(text).map((span) => text.slice(...span));

export function checkLanguage(text: string, language: Language): Violation[] {
  return createViolationIf(detectLanguage(text) !== language, "language", `Write in ${LANGUAGE_NAMES[language]}.`);
}

export function checkLength(text: string, target: number): Violation[] {
  const feedback = `It has ${text.length} characters; use at most ${target}.`;
  return createViolationIf(text.length > target * THRESHOLDS.lengthTolerance, "too-long", feedback);
}

/** Returns violations for numbers and names that a question presupposes and `source` lacks. */
export function checkFacts(text: string, source: string, names = source): Violation[] {
  return checkNumbersAndNames(text.replace(ASKING, "…"), source, names);
}

/** Runs every check that needs no model on whether the `cited` sentences support `claim`. */
export function checkClaim(claim: string, cited: Sentence[], essay: Essay): Violation[] {
  if (!cited.length) return createViolationIf(true, "uncited", "Cite sentence numbers from the part being described.");
  const answers = essay.answers.filter(({ index }) => cited.some(({ answer }) => answer === index));
  return runChecks(claim, {
    sentences: cited.map(({ text }) => text),
    // An answer's subject is often named only in its question.
    setting: [essay.role, ...answers.map(({ question }) => question)].join(" "),
    surroundings: (answers.length === 1 ? (answers[0]?.sentences ?? []) : cited).map(({ text }) => text),
    language: essay.language,
  });
}

/** The same checks against plain text: an essay, a dialogue or one sentence. */
export function checkAgainstSource(claim: string, source: string): Violation[] {
  const sentences = splitIntoSentences(source);
  return runChecks(claim, { sentences, setting: "", surroundings: sentences, language: detectLanguage(source) });
}

function runChecks(claim: string, source: Source): Violation[] {
  const text = source.sentences.join(" ");
  const known = `${text} ${source.setting}`;
  const praise = claim.match(PRAISE)?.find((word) => !text.toLowerCase().includes(word.toLowerCase()));
  const sentences = splitIntoSentences(claim);
  return [
    ...checkLanguage(claim, source.language).filter(() => detectLanguage(claim) !== detectLanguage(text)),
    ...checkNumbersAndNames(claim, text, known),
    ...createViolationIf(praise, "evaluative-tone", `Leave out the judgement "${praise}".`),
    ...checkTermOverlap(sentences, known),
    ...sentences.flatMap((sentence) => checkMeaning(sentence.replace(REPORTING_ENDING, ""), source)),
  ].filter(({ kind }, position, all) => all.findIndex((other) => other.kind === kind) === position);
}

function checkNumbersAndNames(claim: string, source: string, names: string): Violation[] {
  const newNumbers = findNewNumbers(claim, source).join(", ");
  const newNames = findNewNames(claim, names).join(", ");
  return [
    ...createViolationIf(
      newNumbers,
      "number",
      `The cited sentences do not have the number ${newNumbers}. Copy each figure with its unit, or leave it out.`,
    ),
    ...createViolationIf(
      newNames,
      "name",
      `The cited sentences do not name ${newNames}. Cite a sentence that does, or leave it out.`,
    ),
  ];
}

function checkTermOverlap(sentences: string[], source: string): Violation[] {
  const parts = sentences.map((sentence) => sentence.replace(REPORTING, ""));
  const judged = [
    parts.join(" "),
    ...parts.filter((part) => extractStems(part).length >= THRESHOLDS.minWordsInSentence),
  ];
  return createViolationIf(
    [...new Set(judged)].some((part) => computeTermOverlap(part, source) < THRESHOLDS.minSharedWords),
    "wording",
    "It says things that its cited sentences do not. Keep to their words.",
  );
}

/** Checks for a claim that reuses the source's words with a different meaning. */
function checkMeaning(claim: string, { sentences, surroundings }: Source): Violation[] {
  const shares = sentences.map((sentence) => computeTermOverlap(claim, sentence));
  const best = shares.reduce((most, share) => Math.max(most, share), 0);
  const closest = sentences.filter((_, position) => best > 0 && (shares[position] ?? 0) >= best / 2).join(" ");
  const employer = findWrongEmployer(claim, surroundings);
  return [
    ...createViolationIf(
      hasFlippedNegation(claim, closest),
      "negation",
      "It reverses its cited sentences. Keep what they affirm and what they deny.",
    ),
    ...createViolationIf(
      isPlanStatedAsDone(claim, sentences),
      "plan-as-achievement",
      "The cited sentences tell of a plan. Say that it is planned, not that it was done.",
    ),
    ...createViolationIf(
      isTeamWorkClaimedAsOwn(claim, sentences),
      "team-as-own",
      "The cited sentences credit the team or a colleague. Say who did it, as they do.",
    ),
    ...createViolationIf(
      employer,
      "wrong-employer",
      `The essay places this at another employer than ${employer}. Name that one, or none.`,
    ),
  ];
}
