import { findSpans, type Span } from "../../essay/span.ts";
import {
  compilePatterns,
  findByRules,
  getContext,
  NOUN_END,
  PROPER_NOUN,
  type Rule,
  WORD,
  WORD_START,
} from "../pattern.ts";
import { hasOtherSubject } from "./other-subject.ts";
import { KOREAN_PLACE } from "./places.ts";
import {
  ENGLISH_AMBIGUOUS_NAME,
  ENGLISH_SCHOOL,
  ENGLISH_SHORT_NAME,
  GENERIC_ENGLISH_SCHOOL,
  GENERIC_KOREAN_SCHOOL,
  KOREAN_INSTITUTE,
  KOREAN_SCHOOL_TYPE,
  KOREAN_UNIVERSITY,
} from "./school-names.ts";

const { raw } = String;
const ATTENDED = raw`(?:[을를에]|에서|의)? ?(?:${WORD}?(?:졸업|재학|입학|편입|진학|중퇴|자퇴)|출신|시절|[1-6]학년|\d\d ?학번|[가-힣]{1,12}(?:학과|학부|교육과)|총?학생회|학보사|다[니녔닐닌]|나[와왔온])`;
const STUDIED = raw`(?:[Gg]raduat(?:ed|ing|e)|[Ss]tud(?:ied|ying|ies|ent)|degree|[Mm]ajor(?:ed|ing)|enrolled|alumn(?:us|a)|undergrad(?:uate)?|[Bb]achelor'?s|[Mm]aster'?s|Ph\.?D\.?|MBA|[BM]\.?Sc?\.?|B\.?A\.?|(?:freshman|sophomore|junior|senior|final) year|scholarship|semester|thesis)`;

/** Finds every school name, whether or not the writer attended it. */
const NAME_RULES: Rule[] = [
  {
    cue: /[대고](?![가-힣])|대[학에를의와는가로입생인]|학교|여[고중상]|[외공상예학제터사]고|기술원|스[트텍]|[버퍼포]드|한예종/g,
    patterns: compilePatterns(
      `${WORD_START}([가-힣A-Za-z]{2,12}${KOREAN_SCHOOL_TYPE}(?<!(?:제|가|성|시)공대|[을를이가은는]상고)(?<!대학대학원))(?:${NOUN_END}|(?<=학교)|(?=[생인]))`,
      `${WORD_START}(${KOREAN_UNIVERSITY}(?: ?대학교| 대학|대)|${KOREAN_INSTITUTE})(?:${NOUN_END}|(?=[생인]))`,
    ),
    except: GENERIC_KOREAN_SCHOOL,
  },
  {
    cue: new RegExp(
      raw`Universi|College|School|Institute|Academy|Poly|Conservatory|State|Tech\b|A&M|Ecole|Politec|Hochschule|Lycee|\b(?:UC|UT|TU|II[TM]|NIT|ETH|KU|[SC]UNY) |\b${ENGLISH_SHORT_NAME}`,
      "g",
    ),
    patterns: compilePatterns(raw`\b(${ENGLISH_SCHOOL}|${ENGLISH_SHORT_NAME})`),
    except: GENERIC_ENGLISH_SCHOOL,
  },
];

/** Ambiguous names, which match only next to a word about attendance. */
const ATTENDANCE_RULES: Rule[] = [
  {
    cue: /졸업|재학|입학|편입|진학|[중자]퇴|출신|학[과부년번]|시절|학생회|학보사|모교|다[니녔닐닌]|나[와왔온]/g,
    patterns: compilePatterns(
      `${WORD_START}([가-힣]{2,5}(?<![최확세시군상기반절부무침임연초접우거학]|전문|지방|국립|사립|명문|사범|[공의법미음교])대|[이숙고연성홍건외중]대)(?=(?<!군대)${ATTENDED})`,
      `${WORD_START}([가-힣]{2,4}(?<![하리않있없되웠렸냈쳤겼졌왔갔봤됐이기치르내우지보받들가오쓰니키맡살두놓았었였했겠공재창최광사참]|그리|특목|자사|일반|특성화|인문계|실업계|명문)고)(?=(?:[를에]|에서)? (?:졸업|재학|출신|시절|[1-3]학년|진학|입학))`,
      `${WORD_START}((?:${KOREAN_PLACE}|[A-Za-z]{2,20}) (?:대학교|고등학교|주립 ?대학교?))(?=${ATTENDED})`,
    ),
    except: GENERIC_KOREAN_SCHOOL,
  },
  {
    cue: new RegExp(
      raw`${STUDIED}|attend|I read|freshman|sophomore|transferred|admitted|valedic|alma mater|\b${ENGLISH_AMBIGUOUS_NAME}| High\b`,
      "g",
    ),
    patterns: compilePatterns(
      raw`(?:\b${STUDIED}(?: (?!work|intern|job|client)[\w']{1,16}){0,4}? (?:at|from)|\b(?:[Aa]t|attended)) (${ENGLISH_AMBIGUOUS_NAME})(?! [A-Z][a-z])`,
      raw`\b(?!US[ABD]|U[AN]E|U[RX]L|UAT|UPS|UML|[CG]PU|SKU|ICU|MOU)(U[A-Z]{2,3}|[A-Z]{2,3}U)\b(?:(?=[^.\n]{0,50}\b${STUDIED})|(?<=\b${STUDIED}[^.\n]{0,40}))`,
      raw`\b(${ENGLISH_AMBIGUOUS_NAME})(?= (?:grad|alum|degree|MBA|student|undergrad|(?:gave|taught) me))`,
      raw`\b(?:[Gg]raduat(?:ed|ing)(?: [\w']{1,16}){0,4}? from|(?:degree|[Bb]achelor'?s|[Mm]aster'?s|Ph\.?D\.?|MBA|B\.?Sc?\.?)(?: in(?: [\w']{1,16}){1,3}?)? (?:at|from)|alma mater(?:,| is)?|(?:[Ss]tudied|[Mm]ajored in|\bI read)(?: [a-z]{3,16}){1,2} at) (?:the )?(${PROPER_NOUN})`,
      raw`\b(?:freshman|sophomore|undergrad(?:uate)?|(?<!(?:co-op|summer|placement|work) )student|[Ss]cholarship|semester|enrolled|transferred|admitted|valedictorian) (?:at|to) (?:the )?(${PROPER_NOUN})`,
      raw`\b(?:at|from|attended) (${PROPER_NOUN} High)\b(?! [A-Z][a-z])`,
    ),
    except: GENERIC_ENGLISH_SCHOOL,
  },
];

/** A school that is a customer, a source, a landmark or another person's says nothing of where the writer studied. */
const UNRELATED_AFTER = new RegExp(
  [
    raw`^ ?(?:부속 ?)?(?:병원|의료원|입구|앞|근처|인근|주변|정문|후문|상권|역(?![가-힣])|로 \d|출판|연구[팀진]|산학협력단)`,
    raw`^(?![^.]{0,30}(?:졸업|재학 ?중|입학|전공))[^.]{0,30}?(?:섭외|인터뷰|신축|대상으로|상대로|납품|고객사|수주[하했]|공급[하했]|채용 ?설명회|부스를|고사장|기출|출강|강사로|교사로|논문[을에] (?:따르|[읽참인])|연구 ?결과|발표한)`,
    "^(?: [가-힣]{2,12}(?:학과|학부|연구실|연구소))?[와과]의? ",
    "^(?: 학생들?(?:을|에게)|에서?) (?:[가-힣]{1,8} ){0,2}(?:가르[치쳤]|멘토링|봉사|판매|설치|영업)",
    "^ (?:[가-힣]{1,8} )?(?:(?:출신|재학 중인)[의인]? )?(?:동료|친구|고객|손님|학생들|연구원|멘토|사수|상사)",
    raw`^ (?:교수님?[을를] |재?학생 (?:[가-힣\d]{1,4} ?명|[을를]))`,
    raw`^(?:'s)? (?:Press|Business Review|Review|Hospital|Medical|Health|spin-?o|Dictionary|[Ll]icen[cs]e|stud(?:y|ies)|research(?:ers)?\b|report|paper|survey|dataset|case stud|professors?|students|as an? (?:client|customer)|account|contract|was (?:our|my) (?:\w+ )?(?:client|customer))|^-licen`,
  ].join("|"),
);
const UNRELATED_BEFORE =
  /(?:(?<!\b(?:play(?:ed)?|row(?:ed)?|ran|swam|[Ll]eft \w+) )\bfor|\bwith|(?:sold|selling|sell|delivered|supplied|pitched|shipped|licensed)(?: [\w-]+){0,4} to|(?:clients?|customers?|partners?|accounts?)(?: \w+){0,2}[,:]?|(?:(?<![Mm]y )professors?|speakers?|developed|published|invented|researchers|colleagues?|friends?|interns?|stud(?:y|ies)|papers?|reports?|cases?) (?:at|from|by|of)) (?:the )?$|(?:고객사인|거래처인|협력 기관인) $/;

export const findSchoolNames = (text: string): Span[] => findByRules(text, [...NAME_RULES, ...ATTENDANCE_RULES]);

/** Finds the writer's schools: every named school, unless its context attributes it to someone else. */
export function findSchools(text: string): Span[] {
  return findSchoolNames(text).filter((span) => {
    const { before, after } = getContext(text, span);
    return !UNRELATED_AFTER.test(after) && !UNRELATED_BEFORE.test(before) && !hasOtherSubject(text, span);
  });
}

const KOREAN_SUFFIXES: [RegExp, string][] = [
  [/ ?여(?:자 ?대학교?|대)$/, "여(?:자 ?대학교?|대)"],
  [/ ?(?:대학교|대학원|대학|대)$/, "(?:대학교|대학원|대학|대)"],
  [/ ?여(?:자 ?고등학교|고)$/, "여(?:자 ?고등학교|고)"],
  [/ ?외(?:국어 ?고등학교|고)$/, "외(?:국어 ?고등학교|고)"],
  [/ ?(?:고등학교|고)$/, "(?:고등학교|고)"],
];

/** Every mention of `school`, in full or by its usual short name. Both arguments are folded. */
export function findSchoolMentions(text: string, school: string): Span[] {
  const [name = ""] = /^[가-힣]{2,12} ?(?:대학교|고등학교)/.exec(school) ?? [school.replace(/^the /i, "")];
  const [suffix, variants] = KOREAN_SUFFIXES.find(([pattern]) => pattern.test(name)) ?? [];
  if (suffix) {
    const stem = name.replace(suffix, "");
    if (stem.length < 2 || !text.includes(stem)) return stem.length < 2 ? findWord(text, RegExp.escape(name), "") : [];
    return findSpans(
      text,
      new RegExp(`${WORD_START}${RegExp.escape(stem)} ?${variants}(?:${NOUN_END}|(?<=학교)|(?=[생인]))`, "g"),
    );
  }
  const words = name.split(/[ ,]+/).filter((word) => !/^(?:of|the|at|and)$/.test(word));
  const distinctive = words.filter(
    (word) => !/^(?:University|College|School|High|State|Institute|Academy)$/.test(word),
  );
  const core = distinctive.length === 1 && words.length > 1 ? distinctive.map(RegExp.escape) : [];
  const acronym = words.length > 2 ? [RegExp.escape(words.map((word) => word.charAt(0)).join(""))] : [];
  const short = [...core, ...acronym].join("|");
  return [
    ...findWord(text, RegExp.escape(name).replaceAll(raw`\x20`, raw`\s{1,2}`), name.length > 5 ? "i" : ""),
    ...(short ? findWord(text, `(?<![A-Z][a-z]{1,20} )(?:${short})(?! [A-Z][a-z])`, "") : []),
  ];
}

const findWord = (text: string, source: string, flags: string): Span[] =>
  findSpans(text, new RegExp(`${WORD_START}(?:${source})(?![A-Za-z])`, `g${flags}`));
