import { classifySentence } from "#engines/essay/sentence-kind";
import { extractStems } from "#engines/essay/terms";
import { findKoreanNames } from "./korean-names.ts";

const PLANNED =
  /\b(?:will|(?:plan|hope|intend|aim|want)(?:s|ning)? to|would like|going to|goal is)\b|(?:계획|예정|목표)(?:입니다|이다)|준비(?:하고 있| 중)/i;
const STATED_AS_PLAN =
  /\b(?:will|would|future|(?:plan|hop|inten[dt]|aim|want|wish|goal|pledg|promis|seek|aspir|commit|expect|prepar|eager|ambition|interest)\w*)\b|['’](?:ll|d)\b|겠|싶|고자|려[고는한]|것이|계획|예정|목표|포부|다짐|희망|의지|앞으로|향후|입사|준비|약속|바[란람]/i;
const STATED_AS_DONE =
  /\b(?:\w{2,}[^e\W]ed|led|built|won|made|cut|grew|became|ran|took|wrote|got|holds?)\b|[했였었았웠냈켰렸됐쳤졌땄][다습으고]/i;

const TEAM_ACTS =
  /\b(?:we|(?:our|my|the) (?:\w+ )?(?:team|group|squad|department)|(?:a|my) (?:colleague|teammate)s?) (?:\w+ly |then |also )?(?:\w+ed|won|cut|built|grew|made|took|wrote|ran|sold|met)\b|(?<![가-힣])(?:우리는|저희[는가]|[가-힣]{0,8}(?:팀|부서|동아리)[은이는가]|조[는가]|(?:팀원|동료|선배)들?[이가]) /i;
const SELF_ACTS = /\bI\b|\b(?:me|myself)\b|(?<![가-힣])(?:저는|제가|나는|내가|저도|저의|저를|제 )/;
const CREDITS_SELF = /^(?:As a result, )?(?:the applicant|they|I) (?!describes)|지원자[는가]|저는|제가/i;
const CREDITS_OTHERS =
  /\b(?:we|our|team\w*|group|squad|department|colleagues?|together|jointly|helped|contribut\w+|part|member)\b|팀|우리|저희|함께|동료|선배|부서|동아리|조[는가원의와]|공동|기여|참여|협[업력]/i;
const WORKPLACE = /\b(?:[Aa]t|[Jj]oined) (\p{Lu}[\p{L}\d&]+)|(?<![가-힣A-Za-z])([가-힣A-Za-z]{2,20})에서/gu;

/** Whether at least two of the claim's stems occur only in `these`, and more than twice as many as occur only in `others`. */
function isBasedOn(claim: string, these: string[], others: string[]): boolean {
  const own = new Set(extractStems(claim));
  const [ours, theirs] = [new Set(these.flatMap(extractStems)), new Set(others.flatMap(extractStems))];
  const here = own.intersection(ours).difference(theirs).size;
  return here >= 2 && here > 2 * own.intersection(theirs).difference(ours).size;
}

function isBasedOnKind(claim: string, source: string[], isKind: (sentence: string) => boolean): boolean {
  return isBasedOn(
    claim,
    source.filter(isKind),
    source.filter((sentence) => !isKind(sentence)),
  );
}

const isPlan = (sentence: string): boolean =>
  classifySentence(sentence, false) === "pledge" || (PLANNED.test(sentence) && !STATED_AS_DONE.test(sentence));

export const isPlanStatedAsDone = (claim: string, source: string[]): boolean =>
  STATED_AS_DONE.test(claim) && !STATED_AS_PLAN.test(claim) && isBasedOnKind(claim, source, isPlan);

export const isTeamWorkClaimedAsOwn = (claim: string, source: string[]): boolean =>
  CREDITS_SELF.test(claim) &&
  !CREDITS_OTHERS.test(claim) &&
  isBasedOnKind(claim, source, (sentence) => TEAM_ACTS.test(sentence) && !SELF_ACTS.test(sentence));

/** The workplaces that a text names. In Korean, 누리전자에서 counts and 과정에서 does not. */
function findWorkplaces(text: string): string[] {
  const names = new Set(findKoreanNames(text));
  const found = Array.from(text.matchAll(WORKPLACE)).flatMap(
    ([, english, korean = ""]) => english ?? (names.has(korean) || /^[A-Z]/.test(korean) ? korean : []),
  );
  return [...new Set(found.map((name) => name.toLowerCase()))];
}

/** Returns the employer that `claim` names, if `source` attributes the claimed action to a different one. */
export function findWrongEmployer(claim: string, source: string[]): string | undefined {
  const [claimed, ...more] = findWorkplaces(claim);
  if (!claimed || more.length) return undefined;
  const [employerSentences, otherSentences]: [string[], string[]] = [[], []];
  // A workplace applies until another is named.
  let current: string[] = [];
  for (const sentence of source) {
    const named = findWorkplaces(sentence);
    if (named.length) current = named;
    const isThere = !current.length || current.includes(claimed) || sentence.toLowerCase().includes(claimed);
    (isThere ? employerSentences : otherSentences).push(sentence);
  }
  const isNamed = employerSentences.some((sentence) => sentence.toLowerCase().includes(claimed));
  const claimedAction = claim.toLowerCase().replaceAll(claimed, "");
  return isNamed && isBasedOn(claimedAction, otherSentences, employerSentences) ? claimed : undefined;
}
