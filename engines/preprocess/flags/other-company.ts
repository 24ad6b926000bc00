import { isPastTense } from "#engines/essay/sentence-kind";

const { raw } = String;

const CUE = /입사|지원|일원|신입|일하고 싶|join|[Aa]ppl[yi]|[Jj]oining|work(?:ing)? (?:at|for)|part of/;
const NAME = raw`(?<![가-힣A-Za-z\d&])([가-힣A-Za-z\d&]{2,20}?)(?:\(주\)|㈜)?['’"”]?`;
/** 입사 applies only to a company, so any name matches. */
const JOINS = new RegExp(`${NAME}에 ?입사(?!했|하였|한 (?:지|선배|친구|동기|경험|적)|하신|하셨)`, "g");
/** These are also said of clubs and contests, so the name must look like a company's. */
const APPLIES = new RegExp(
  `${NAME}(?:에 지원(?:하게 되었습|했습|하였습|합니|[한하](?:게 된|는)? (?:이유|동기)|을 결심|하고자)|의 (?:일원|신입 ?사원)(?:이 되|으로)|에서 일하고 싶)`,
  "g",
);
const COMPANY_ENDING =
  /.(?:전자|물산|은행|증권|화학|건설|중공업|자동차|제약|식품|생명|화재|카드|캐피탈|항공|해운|공사|공단|그룹|상사|제철|전기|통신|텔레콤|에너지|백화점|리테일|유통|물류|제과|테크|텍|소프트|솔루션|시스템즈|네트웍스|웍스|로직스|닉스|모비스|디스플레이|홀딩스|바이오|모터스|푸드|뱅크|기술|산업)$/;
const NOT_A_NAME =
  /(?:회사|기업|업체|업계|직장|귀사|당사|자사|본사|지사|계열사|[행설권험융약조통임]사|항공사|기관|조직|부문|부서|본부|센터|연구소|공장|지점|분야|직무|직군|업무|[팀부과직곳년월초말후전중때일]|기숙사|생활관|기[에간]|시기|시점|나이|동시|공채|전형|포지션|스타트업|여기|이번|다음|처음|덕분|때문|만큼|[하되있없했였이]기|\d[살세])$|^(?:귀.{1,2}|(?:시중|국책|지방|투자|해당)?(?:은행|공사|공단|그룹)|(?:종합|무역)상사|(?:정보|생산|핵심|첨단|신|IT|금융|반도체|자동차|제조|해외|국제|품질|설비|공정)(?:기술|산업|통신|물류|유통)|핀테크|빅테크|신재생에너지|[Oo0Xx]{2,}.*)$/;
const PAST_CONTEXT = /인턴|아르바이트|계약직|작년|지난|당시|첫 직장|졸업 후|(?:19|20)\d\d년/;
const PAST_VERB = /[했였었았웠냈켰렸쳤](?:습니다|다[. ]|고 |으며|으나|지만|는데|던)/;
const WISH = /^ ?(?:하고 싶|하고자|하기 위해|한다면|하게 된다면|하면|하게 되면|를 (?:희망|꿈|결심|목표))/;

const PROPER = raw`([A-Z][\w&'’-]{1,24}(?: [A-Z][\w&-]{1,24}){0,3})`;
const ENGLISH = new RegExp(
  raw`(?:\b(?:want|like|love|hope|wish|excited|eager|keen|thrilled|honou?red|chance|opportunity) to (?:join|work (?:at|for)|be (?:a )?part of)|\b(?:interest(?:ed)? in|forward to|excited about) (?:joining|working (?:at|for))|(?:\bam|['’]m) applying (?:to|(?:for|to) [\w -]{1,40}? (?:at|with))|\bto apply for [\w -]{1,40}? at|\b(?:If|When|Once) I join) ${PROPER}`,
  "g",
);
const ENGLISH_PAST = /\b(?:had|was|were|got|took|gave|offered|seized|jumped)\b[^,;]{0,40}$/;
const NOT_A_COMPANY =
  /\b(?:SIGs?|WG|TC|Team|Committee|Board|Council|Club|Program(?:me)?|Project|Department|Division|Operations|Engineering|Sales|Marketing|Finance|Support|Product|HR|IT|University|College|School|Your|You)\b/;

const fold = (name: string): string => name.toLowerCase().replace(/\(주\)|주식회사|['’]s$|[^\p{L}\p{N}]/gu, "");

/** Returns a predicate for sentences that apply to a company that is in neither `companies` nor `context`. */
export function createOtherCompanyTest(companies: string[], context: string[]): (sentence: string) => boolean {
  const ours = companies.map(fold).filter(Boolean);
  let named: string | undefined;
  const isOurs = (words: string): boolean => {
    const name = fold(words);
    named ??= context.map(fold).join(" ");
    return (
      named.includes(name) || ours.some((own) => own.includes(name) || name.includes(own) || isAbbreviation(name, own))
    );
  };

  const findKoreanCompanies = (sentence: string, match: RegExpExecArray, joins: boolean): boolean => {
    const name = match[1] ?? "";
    if (NOT_A_NAME.test(name) || (!joins && !COMPANY_ENDING.test(name)) || isOurs(name)) return false;
    const before = sentence.slice(Math.max(0, match.index - 60), match.index);
    const after = sentence.slice(match.index + match[0].length, match.index + 300);
    // In "누리물산 스마트물류에", the last word is a division of the employer.
    const owner = fold(before.match(/(\S{2,20}?)의? $/)?.[1] ?? "");
    if (ours.includes(owner)) return false;
    if (!joins) return !PAST_CONTEXT.test(before) && !(match[0].endsWith("으로") && PAST_VERB.test(after));
    return WISH.test(after)
      ? !PAST_CONTEXT.test(before)
      : !PAST_VERB.test(after) && !isPastTense(after) && /겠|싶|것입니다|고자|목표|포부|계획/.test(after);
  };
  const findEnglishCompanies = (sentence: string, { 1: name = "", index }: RegExpExecArray): boolean =>
    !NOT_A_COMPANY.test(name) &&
    !ENGLISH_PAST.test(sentence.slice(Math.max(0, index - 50), index)) &&
    !isOurs(name) &&
    !ours.some((own) => own.startsWith(fold(name.split(" ")[0] ?? "")));

  return (sentence) =>
    ours.length > 0 &&
    CUE.test(sentence) &&
    (sentence.matchAll(JOINS).some((match) => findKoreanCompanies(sentence, match, true)) ||
      sentence.matchAll(APPLIES).some((match) => findKoreanCompanies(sentence, match, false)) ||
      sentence.matchAll(ENGLISH).some((match) => findEnglishCompanies(sentence, match)));
}

/** 한전 for 한국전력공사: the first syllable, then others in their order. */
function isAbbreviation(short: string, full: string): boolean {
  let at = -1;
  return (
    short[0] === full[0] &&
    short.length < full.length &&
    [...short].every((letter) => {
      at = full.indexOf(letter, at + 1);
      return at >= 0;
    })
  );
}
