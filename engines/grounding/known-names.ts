/**
 * Names that have no capital letter or suffix to identify them: in Hangul, or in lower case. Spellings of one name are
 * joined by "=". A name that is also a common word (excel, slack, react) is prefixed with "!".
 */
const NAMES = `python=파이썬 java=자바 javascript=자바스크립트=js typescript=타입스크립트 kotlin=코틀린 !swift=스위프트
  !react=리액트 !spring=스프링 django=장고 docker=도커 kubernetes=쿠버네티스=k8s linux=리눅스 redis=레디스 kafka=카프카
  postgresql=postgres mysql mongodb sql aws azure=애저 terraform=테라폼 jenkins=젠킨스 github=깃허브 gitlab=깃랩
  tensorflow=텐서플로=텐서플로우 pytorch=파이토치 hadoop=하둡 !spark=스파크 matlab=매트랩 arduino=아두이노 !unity=유니티
  !excel=엑셀 powerpoint=파워포인트=ppt tableau=태블로 photoshop=포토샵 !illustrator=일러스트레이터 figma=피그마
  !notion=노션 !slack=슬랙 jira=지라 trello=트렐로 salesforce=세일즈포스 hubspot=허브스팟 oracle=오라클 autocad=오토캐드
  solidworks=솔리드웍스 catia=카티아 chatgpt=챗지피티 youtube=유튜브 instagram=인스타그램=인스타 facebook=페이스북
  tiktok=틱톡 google=구글 !amazon=아마존 microsoft=마이크로소프트 !apple=애플 netflix=넷플릭스 tesla=테슬라 intel=인텔
  nike=나이키 adidas=아디다스 starbucks=스타벅스 맥도날드 ikea=이케아 uniqlo=유니클로 samsung=삼성 lg=엘지 hyundai=현대차=현대자동차
  kia=기아 lotte=롯데 hanwha=한화 posco=포스코 doosan=두산 shinsegae=신세계 hynix=하이닉스 naver=네이버 kakao=카카오
  coupang=쿠팡 !toss=토스 배달의민족=배민 당근마켓 무신사 이마트 홈플러스 올리브영 다이소 넥슨 엔씨소프트 대한항공 아모레퍼시픽
  한국전력=한전 코레일 toeic=토익 toefl=토플 opic=오픽 teps=텝스 ielts=아이엘츠 컴퓨터활용능력=컴활 전산회계 전산세무
  !galaxy=갤럭시 iphone=아이폰 ipad=아이패드 android=안드로이드 canva=캔바 minitab=미니탭 ansys=앤시스 !premiere=프리미어
  카카오톡=카톡 파파고 스마트스토어 지마켓 마켓컬리=컬리 야놀자 요기요 파리바게뜨 이디야 버거킹 세븐일레븐 농심 오뚜기 풀무원
  셀트리온 넷마블 크래프톤 현대모비스 아시아나 농협 유니세프 굿네이버스 월드비전 적십자 코이카 코트라 더존
  한국사능력검정 공인중개사 공인회계사=cpa`
  .split(/\s+/)
  .map((entry) => entry.split("="));

/** Each spelling, in lower case, to all the spellings of its name. */
export const SPELLINGS = new Map(
  NAMES.map((entry) => entry.map((spelling) => spelling.replace("!", ""))).flatMap((entry) =>
    entry.map((spelling) => [spelling, entry]),
  ),
);

const NEVER_A_WORD = new Set(NAMES.flat());
export const isAlwaysAName = (word: string): boolean => NEVER_A_WORD.has(word.toLowerCase());
