import { isAlwaysAName } from "./known-names.ts";

const PARTICLE = /(?:에서|에게|으로|부터|까지|이라는|라는|[은는이가을를의와과에로도])(?:[는도의만서])?$/;
const ORGANISATION =
  /^.{2,}(?:전자|전기|물산|상사|은행|증권|보험|생명|화재|카드|캐피탈|그룹|공사|공단|재단|협회|건설|화학|제약|바이오|식품|푸드|제과|유통|물류|택배|통운|로지스|항공|해운|철강|제철|정밀|산업|에너지|통신|텔레콤|테크|소프트|시스템즈|네트웍스|솔루션|랩스|미디어|커머스|리테일|모터스|중공업|자동차|백화점|마트|호텔|병원|연구원|연구소|복지관|대학교|페이|뱅크|기계|금속|소재|섬유|패션|제지|타이어|시멘트|케미칼|반도체|디스플레이|엔지니어링|모빌리티|일렉트릭|컨설팅|파트너스|홀딩스|인터내셔널|스튜디오|게임즈|리조트|투어|무역|상회|제강|조선|전력|일보|의료원|법인|금고|농협)$/;
const AWARD =
  /^(?:(?:최우수|우수|장려|특별|공로|인기|혁신|금|은|동)상|.*(?:장관|총장|시장|회장|사장|총리|대통령|지사|청장)(?:상|표창))$/;
const CERTIFICATE = /^.{2,}(?:기사|기능사|기술사|관리사|분석사|상담사|지도사|평가사|운용사|무역사)$/;
const LICENSED = /^(?:공인)?(?:세무|회계|노무|관세|변리|법무|계리|중개|감정평가|손해사정|영양|조리|사회복지)사$/;
/** Prefixes that make a word with an organisation's suffix a common noun: 대형마트, 신용카드, 배송기사. */
const COMMON =
  /^(?:대형|중소|종합|대학|지역|동네|시중|저축|신용|체크|법인|직속|직장|건강|해외|국내|국제|제조|관련|해당|스터디|소셜|신재생|재생|친환경|가공|데이터|무선|정보|배송|택배|운전|버스|신문|뉴스|보수|배관|노인|사회|요양|선임|책임|기업|기술|온라인|산업|공작|생산|포장|경영|취업|회계|법무|소비|시스템|첨단|핵심)/;
const PLACE =
  /(?:회사|[기업]체|기업|업|[매공현직시]장|점|[팀실과부소원관국청처회단교]|센터|카페|식당|가게|창고|부서|기관|라인|동아리|분야|과정|프로젝트|데스크|지역|해외|현지|곳|[본지행]사|은행|병원|마트|호텔|대학|연구|업무|환경|상황|파트|부문|몰|집|방|사)$/;
/** Syllables that native and Sino-Korean nouns hardly have. */
const FOREIGN =
  /[크트프드브즈츠플블클글텔넷랩맥펙텍렉릭릿젠젤벨셀웍핏픽캠캔캐퀵큐튜뷰탭탑톡툴팟폼럭롬캡컴콤코카케키쿠커테티페딥잼줌봇앱웹]|.스/;
const LOANWORD =
  /프로|데이터|리스트|테스트|시스템|서비스|대시보드|화이트보드|시트|스크립트|소프트웨어|네트워크|플랫폼|템플릿|피드백|가이드|그래프|차트|코드|카드|^노트|(?:오답|업무|연구)노트|포스터|콘텐츠|이벤트|인터[뷰넷]|리뷰|블로그|사이트|클라우드|캐[시싱]|인덱스|스터디|캠페인|마스터|트렌드|브랜드|플[랜로]|리포트|포인트|키워드|모니터|소스|매크로|트래[픽킹커]|태블릿|프레|메커|스케|스트레|키오스크|워크|[한댓]글|카메라|컴퓨터|^케이|패키|티켓|쿠폰|스티커|커뮤|페이지|마케팅|^테이|코칭|카페|카운터|멘토|디지털|모바일|웹사/;
const COMMON_LOANWORD =
  /비즈니스|호스팅|프로세스|[베케]이스|리스크|파트너|클레임|컴플레인|컨설|세미나|컨퍼런스|콘퍼런스|아르바이트|파트타임|스태프|스타트업|스마트|스포츠|스킬|스토리|스펙|스타일|오프라인|업데이트|업그레이드|업로드|컴포넌트|프론트|프런트|백엔드|쿼리|트랜잭션|인프라|인터페이스|인사이트|인플루언서|인센티브|애플리케이션|퍼센트|퍼포먼스|포트폴리오|브리핑|브레인|밸런스|리더십|인턴십|팀워크|노하우|리서치|리소스|리드|피크|패턴|팸플릿|리플릿|글로벌|트러블|트레이|크리에이|클라이언트|클릭|커리|코로나|콘셉트|컨셉|콜센터|블록|샘플|그룹|체크|체크인|버스|박스|부스|뉴스|가스|스스로|텍스트|레이아웃|팔레트|컨테이너|트럭|카테고리|프린트|테마|플래너|그래픽|커피|메뉴/;
const INFLECTED = /[하해했한할되돼됐된시켜켰웠워운]|[다고며서게지어아]$|키[는기려면도]/;
const WORKED_AT = /^ (?:\S+ ){0,2}(?:인턴|근무|일[하했한]|재직|아르바이트|실습)/;
/** Suffixes of common nouns for a method or a tool: 설문조사, 통계자료, 분석법. */
const MEANS =
  /(?:조사|자료|도구|기술|기법|지식|경험|시간|결과|장비|설비|모델|방식|교재|지표|언어|채널|영상|정보|제도|[법표지서문력기판책물간말망식화성금비품것점함들론안록집층]|리즘|얼)$/;
const USED = /^ (?:활용|사용|이용|도입|써서)/;

/** The word without its particle. Both forms count, since 이 ends 카카오페이 too. */
const listWordForms = (word: string): string[] => [word.replace(PARTICLE, ""), word];

function isName(noun: string, particle: string, after: string): boolean {
  if (isAlwaysAName(noun) || AWARD.test(noun)) return true;
  if (LICENSED.test(noun)) return true;
  if (noun === "대상") return /^ (?:수상|받|차지|[탔타])/.test(after);
  if (ORGANISATION.test(noun) || CERTIFICATE.test(noun)) return !COMMON.test(noun) || /^ ?자격|^ 취득/.test(after);
  if (noun.length < 3) return false;
  if (noun.endsWith("상") && /^ (?:수상|받)/.test(after)) return !/[보인]상$/.test(noun);
  if (!particle && after.startsWith(" 자격증")) return !/[한된는운고며서해]$/.test(noun) && !PARTICLE.test(noun);
  const isEmployer = particle === "에서" ? WORKED_AT.test(after) : particle === "에" && after.startsWith(" 입사");
  if (isEmployer) return !PLACE.test(noun) && !LOANWORD.test(noun);
  if (LOANWORD.test(noun)) return false;
  if (/^[을를]$/.test(particle) && USED.test(after)) return !MEANS.test(noun);
  if (
    !FOREIGN.test(noun) ||
    MEANS.test(noun) ||
    PLACE.test(noun) ||
    INFLECTED.test(noun) ||
    (PARTICLE.test(noun.slice(2)) && !particle)
  )
    return false;
  // A paraphrase rarely introduces an uncommon loanword, so one counts as a name.
  return /^(?:으?로|에서)$/.test(particle) || !COMMON_LOANWORD.test(noun);
}

/** Returns the proper nouns in `text`, by a word list, suffixes and sentence position, since Hangul has no capital letters. */
export function findKoreanNames(text: string): string[] {
  return Array.from(text.matchAll(/[가-힣]{2,30}/g)).flatMap(({ 0: word, index }) => {
    const after = text.slice(index + word.length, index + word.length + 30);
    return listWordForms(word).find((noun) => noun.length > 1 && isName(noun, word.slice(noun.length), after)) ?? [];
  });
}
