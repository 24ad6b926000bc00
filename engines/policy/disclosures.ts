import {
  END,
  FAITH_EN,
  ILLNESS_EN,
  ILLNESS_KO,
  joinPatterns,
  matchKoreanWords,
  matchWords,
  RELATIVE_EN,
  RELATIVE_KO,
  toRegExp,
} from "./pattern.ts";
import { hideWorkTopics } from "./work-topics.ts";

const SELF_KO = /저는|저도|제가|저의|나는|내가|지원자[는가의]|본인[은이의]/;
const JOB_KO =
  /회사원|직장인|주부|공무원|교사|교수|의사|간호사|변호사|군인|경찰|소방관|농부|임원|사업가|자영업자|엔지니어|기술자|은행원|목사/;

/** Korean omits the subject, so a trait counts as the applicant's unless adjacent words attribute it to someone else. */
const KOREAN = matchKoreanWords(
  // Marriage and children
  toRegExp`결혼(?:[을은]? ?(?:했|하[고여였며]|한 |앞두|앞둔)| ?(?:후|이후|생활|\d))|(?:[기미이]혼|남편|아내|배우자[와가의]|(?:남자|여자) ?친구)`,
  toRegExp`임신|출산|육아|워킹맘|(?:제|저희|저의|두|세|첫째?|둘째) (?:아이|자녀|아들|딸)(?:[가이을를의와은는]|${END})|(?:아이|자녀|아들|딸)[을를] (?:낳|키우[며면고는])`,
  // Age
  toRegExp`(?<![\d.])[1-6]\d ?(?:살(?![펴피리려])|세(?:의 나이|에 |[이입로인였]))(?! ?(?:차이|어린|많은|이상|이하|미만|아이|학생|[상하]))|(?:19|20)?\d\d년생|(?:서른|마흔)[이을] (?:넘|앞)|나이가 많(?:겠지만|지만|은 편)|(?:늦은|적지 않은|많은|제) 나이|(?:스물|서른|마흔) ?(?:[한두세네]|다섯|여섯|일곱|여덟|아홉)? ?살`,
  // Own and relatives' health
  toRegExp`${ILLNESS_KO}.{0,6}(?:앓았|앓고|앓아|진단을? ?받|판정을? ?받|걸[려렸]|극복|치료를 받|겪[었고으])|투병|지병|항암 ?치료를 받|정신과 ?(?:치료|상담)|수술을 받[았고아은]`,
  toRegExp`${SELF_KO} (?:선천[적성] )?(?:(?:청각|시각|지체|발달|신체) ?)?(?:장애(?:인(?:으로|입|이[다며고])|[가를] (?:있|가지|갖))|${ILLNESS_KO}[이가]? ?있)|장애 ?(?:\d급|판정|등급을)|(?:청각|시각|지체) ?장애(?:가 있(?:[어었습다]|지만)|인으로서?|를 딛)`,
  toRegExp`${RELATIVE_KO}.{0,12}(?:${ILLNESS_KO}|편찮|병간호|간병|쓰러지|입원|돌아가[시셨신]|여의[고었]|별세)`,
  // Religion, politics, orientation, nationality
  toRegExp`(?:교회|성당)|신앙|세례를 받|기독교|천주교|개신교|크리스[천찬]|불교 ?(?:신자|학생|동아리)|하나님|선교 ?(?:활동|여행|[를사])|단기 ?선교|성가대|주일 ?학교|종교 ?(?:활동|생활)`,
  toRegExp`당원|정당에 가입|정당 ?활동|선거 ?캠프|(?:노조|노동 ?조합)(?:에 가입|원으로| ?(?:활동|간부|위원장|대의원|조합원))`,
  /(?:성소수자|동성애자|양성애자|트랜스젠더|레즈비언|여성|여자|교포|조선족|탈북[민자]|외국인|혼혈)(?:으?로서|이?라는 이유|입니다|이다|인 (?:저|제가|지원자))|커밍아웃/,
  /귀화(?:[했하한]|자)|이중 ?국적|국적(?:을 (?:취득|가지)|자[로입이]|입니다)|다문화 ?가정에서|교포 ?\d세/,
  // Relatives and money
  toRegExp`${RELATIVE_KO}.{0,14}(?:운영하[시셨신]|근무하[시셨신]|일하[시셨신]|종사하|재직|(?:사업|장사|농사)[을를]? ?(?:하[시셨신]|지으|실패|부도)|실직|퇴직|은퇴|${JOB_KO}(?:이?[시셨신]|이[다며고]|였|입니다|로 ))`,
  toRegExp`${JOB_KO}(?:이?[신셨]던?|인|였던|이었던) ${RELATIVE_KO}|(?:운영하|일하|근무하|종사하|사업을 하)[시셨][는던] ${RELATIVE_KO}|(?:아버[지님]|어머[니님]|부모님)의? (?:[가-힣]{1,4} )?(?:사업|직업|가게|회사|공장|식당|농장)`,
  /\d남 ?\d녀|(?:저|나|까지),? \d인 가족|\d인 가족(?:입니다|이[며다]|의 막내)|[장차][남녀](?:으?로|[이인입])|막내로 태어|외동|(?:가정|집안) ?(?:형편|사정)|(?:가난한|부유한|유복한|넉넉하지 [않못][은한]) (?:집|가정|형편)|한부모 ?가정에서|홀어머니|가세가/,
  toRegExp`학자금 ?대출[을이로]|빚[을이] ?(?:갚|[지졌있생])|신용 ?불량자?[가이]|개인 ?(?:회생|파산)을|기초 ?생활 ?수급자(?:로|였|입)`,
  // Record, military status, origin and looks
  toRegExp`전과(?:가 있|자로| ?기록)|(?:벌금형|집행 ?유예|징역형?|형사 ?처벌)[을를]? ?(?:선고)?받|소년원에서 (?:지|나)|(?:군|병역|군대|복무)[을를는]? ?면제|의[가병]사? ?(?:제대|전역)|[군미]필`,
  /고향(?!사랑)|[가-힣]{1,8}에서 (?:태어[나났난]|나고 자[라랐란])|토박이|(?:서울|부산|대구|광주|대전|지방|시골|(?:전라|경상|충청|강원|제주)도) ?출신/,
  toRegExp`키[가는] (?:작|크[고지다]|커서|\d)|(?:작은|큰) 키[와로에가]|(?:몸무게|체중)[이가은는을를]? ?(?:\d|감량)|\d ?(?:kg|킬로)[을를]? ?감량|(?:제|저의) 외모|외모 ?콤플렉스|(?:왜소한|뚱뚱한|마른) (?:체[형격구]|몸)|성형 ?수술을`,
  // A keyword has no context that could attribute the trait to someone else.
  /^(?:결혼|자녀|나이|종교|불교|노조|노동조합|국적|성소수자|우울증|공황장애|외모|아버지|어머니|부모님|빚)$/,
);

const SELF_EN = /i|the (?:applicant|candidate)|they|s?he/;
const OWN = /my|the (?:applicant|candidate)'s|their|his|her/;
const AM = toRegExp`(?:${SELF_EN}(?:'m|'re|'ve been| am| is| are| was| were| ha(?:ve|s|d) been| became| got)|as|being)(?: also| now| currently| recently)?(?: an?)?(?: proud| devout| practi[cs]ing| single| young| working| new)?`;
const HAVE = toRegExp`${SELF_EN}(?:'ve| ha(?:ve|s|d)| live[sd]? with| suffer(?:s|ed)? from| struggled? with| survived| battled)`;
const IDENTITY = joinPatterns(
  /pregnant|married|divorced|widow(?:ed|er)?|engaged to|(?:mother|father|mom|mum|dad|parent)(?= of| to|[,.]| i\b| and| who)/,
  /diagnosed with|disabled(?= person| veteran| and|,)|deaf|autistic|dyslexic|diabetic|neurodivergent|wheelchair user|cancer survivor/,
  /gay|lesbian|bisexual|queer|trans(?:gender)?|non-?binary|(?:black |asian )?woman|person of colou?r|latin[oa]|immigrant|refugee|(?:\w{2,12} )?citizen(?= of|[,.])/,
  /democrat|republican|union (?:member|rep|steward)|member of (?:a|the) (?:\w{1,12} )?(?:union|party)|arrested|convicted|in (?:prison|jail|debt)|bankrupt|overweight/,
  /born (?:in|and|on|with)|originally from|native of|exempt(?:ed)? from military|\d\d[ -]years?[ -]old|\d feet tall/,
  FAITH_EN,
);

const ENGLISH = new RegExp(
  matchWords(
    toRegExp`${AM} ${IDENTITY}\b|${SELF_EN}(?:'m| am| turned) [1-6]\d(?=[,.]\D|[,.]?$| and)|${SELF_EN} (?:grew up in|immigrated|emigrated|gave birth|voted? for the \w{1,12} party)`,
    toRegExp`${HAVE} (?:(?:an?|severe|mild|chronic|rare|learning|hearing|visual|anxiety|bipolar|breast|type \d|had|lived with) ){0,3}(?:${ILLNESS_EN}|criminal record|student loans?)\b(?! (?:patients|research))|${HAVE} (?:an?|two|three|four|\d) (?:young |small )?(?:children|kids|sons?|daughters?|baby)\b`,
    toRegExp`${OWN} (?:own )?(?:wife|husband|spouse|fianc[eé]e?|(?:boy|girl)friend|pregnancy|marriage|divorce|disability|illness|religion|home ?town|nationality|ethnicity|criminal record)\b`,
    // "Their children" may be anyone's.
    /(?:my|the (?:applicant|candidate)'s) (?:two |three |young |first )?(?:kids|children|sons?|daughters?|baby|faith(?! in)|age|cancer|depression|adhd|debts?|wedding|home country)\b/,
    toRegExp`${OWN} (?:late )?${RELATIVE_EN}(?:'s?)?,? (?:who )?(?:(?:is|was|are|were) (?:an?|both|diagnosed|ill|sick|poor|wealthy|unemployed|laid off)|work(?:s|ed)? (?:as|at|for|in)|owns?|owned|runs?|ran|died|passed away|fell ill|lost|business|farm|shop|restaurant|company|(?:ha[sd] )?${ILLNESS_EN})\b`,
    /(?:[mp]aternity|parental) leave(?! cover)|at (?:the )?age (?:of )?\d\d\b|born and raised|(?:son|daughter|child) of (?:an? |two )?(?:immigrant|farmer|teacher|doctor)|(?:low-income|poor|wealthy) family\b/,
    /church\b|mosque|synagogue|bible study|mission trip/,
    toRegExp`^(?:pregnan(?:t|cy)|marri(?:ed|age)|divorced?|wife|husband|religion|faith|gay|lesbian|transgender|hometown|nationality|disability|${FAITH_EN})$`,
  ),
  "i",
);

const matchDisclosure = (text: string): RegExpExecArray | null =>
  (/[가-힣]/.test(text) && KOREAN.exec(text)) || ENGLISH.exec(text);

/** Returns the words in `text` that disclose a protected trait of the applicant, if any. */
export function findDisclosure(text: string): string | undefined {
  const plain = text.replaceAll("’", "'");
  // Few sentences match, so work topics are removed only for those that do.
  const found = matchDisclosure(plain) && matchDisclosure(hideWorkTopics(plain));
  return found ? text.slice(found.index, found.index + found[0].length).trim() : undefined;
}
