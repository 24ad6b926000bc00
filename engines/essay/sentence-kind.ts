import { isCvHeading } from "./cv-headings.ts";
import { BULLET } from "./split-lines.ts";

/** Only a `statement` can be cited as an experience. */
export type SentenceKind = "heading" | "pledge" | "statement";

const WRAPPED = /^(?:\[.*\]|<.*>|【.*】|["“].*["”]|['‘`].*['’`]|#+ .*|\*\*.*\*\*|[^\p{L}]*)$/su;
const KOREAN_PLEDGE =
  /(?:겠(?:습니다|다|어요)|싶(?:습니다|다|어요)|(?:고자|려고?) 합니다|[할될일갈킬낼룰을줄울] 것입니다|(?:계획|예정|목표|꿈|포부)입니다|희망합니다|약속(?:드립|합)니다|다짐합니다)\P{L}*$/u;
const KOREAN_PAST = /(?:했|였|었|았|웠|냈|켰|렸)(?:고|으며|으나|지만|는데|기에|듯)/;
const ENGLISH_PLEDGE =
  /\b(?:I|we)(?:['’]ll|['’]d (?:also )?(?:like|love)| (?:also |really )?(?:will|shall|would (?:also )?(?:like|love)|(?:want|hope|plan|intend|aim|promise|wish) to|look forward|am (?:going|committed|eager) to))\b|\bmy (?:\w+ )?(?:goal|plan|aim|focus|priority) (?:is to|will|would)\b/i;
const ENGLISH_PAST =
  /\b(?:I|we)(?:['’]ve| have| had)? (?:\w+ly |also |then )?(?:\w+[^e\W]ed|agreed|been|was|were|led|built|ran|wrote|made|took|found|set|cut|taught|told|spent|began|became|gave|got|kept|met|went|did|won|drove|brought|put)\b/i;

export const isPastTense = (text: string): boolean =>
  ENGLISH_PAST.test(text) || /[했였었았웠냈켰렸갔왔됐쳤졌봤줬](?:습니다|다|어요)\P{L}*$/u.test(text);

export function classifySentence(text: string, fillsItsLine: boolean): SentenceKind {
  const unfinished = !/[.!?]["'”’)]*$|[다요함음됨]$/.test(text) && !BULLET.test(text) && !isPastTense(text);
  if (text.length <= 80 && WRAPPED.test(text) && (fillsItsLine || !/^["“'‘]/.test(text))) return "heading";
  if (fillsItsLine && unfinished && (text.length <= 40 || (text.length <= 60 && text.endsWith(":")))) return "heading";
  return classifyPledge(text);
}

export const classifyCvSentence = (text: string, fillsItsLine: boolean): SentenceKind =>
  fillsItsLine && isCvHeading(text) ? "heading" : classifyPledge(text);

function classifyPledge(text: string): SentenceKind {
  // A sentence with a past-tense clause before its pledge is still an experience.
  if (KOREAN_PLEDGE.test(text) && !KOREAN_PAST.test(text)) return "pledge";
  return ENGLISH_PLEDGE.test(text) && !ENGLISH_PAST.test(text) ? "pledge" : "statement";
}

/** Whether `text` states a belief, such as that teamwork matters, and not an action. */
export const isOpinion = (text: string): boolean =>
  /(?:생각합니다|중요합니다|필요합니다|야 합니다|믿습니다|확신합니다|때문입니다)[.!\s]*$|^I (?:also |strongly |firmly )?(?:believe|think)\b/.test(
    text,
  );

export const isCourtesy = (text: string): boolean =>
  text.length < 100 &&
  /^(?:(?:hi|hello|dear)(?: \S+){0,3}$|thank(?:s| you)(?: (?:so|very) much)?(?: for\b|[.,!]|$)|(?:best |kind )?regards|cheers|sincerely)|감사합니다[.!]*$|^안녕하(?:세요|십니까)/i.test(
    text,
  );
