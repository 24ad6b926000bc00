// Regular expression sources for the names of schools.
import { buildAlternation, PROPER_NOUN } from "../pattern.ts";
import { US_STATE_NAME } from "./places.ts";

const { raw } = String;

/** What precedes 대 in a well-known university's short name. */
export const KOREAN_UNIVERSITY =
  buildAlternation(`서울 연세 고려 서강 성균관 한양 중앙 경희 한국외 한국외국어 서울시립 시립 건국 동국 홍익 국민 숭실 세종 단국 광운 명지 상명 가천 인하 아주
  경기 인천 부산 경북 전남 전북 충남 충북 강원 제주 경상 경상국립 부경 영남 계명 동아 조선 울산 한동 원광 순천향 가톨릭 항공 서울과기 과기 포항공
  한림 한밭 창원 한성 서경 삼육 성결 안양 수원 용인 강남 협성 한신 평택 대진 을지 공주 청주 서원 호서 백석 선문 남서울 대전 배재 목원 우송 건양
  한남 군산 전주 우석 목포 순천 호남 광주 대구 금오공 안동 동의 경성 동서 신라 인제 경남 한국해양 해양 한국교통 한국공학 한국기술교육 한기 교원
  방송통신 방통 이화여 숙명여 성신여 덕성여 동덕여 서울여 하버드 스탠[퍼포]드 예일 옥스[퍼포]드 케임브리지 버클리 프린스턴 코넬 컬럼비아
  미시간 뉴욕 시카고 토론토 도쿄 동경 와세다 교토 베이징 북경 칭화`);
export const KOREAN_INSTITUTE = buildAlternation(
  "카이스트 포스텍 유니스트 지스트 디지스트 한예종 [육해공]군사관학교 경찰대학? 하버드 스탠[퍼포]드 민사고",
);
export const KOREAN_SCHOOL_TYPE = buildAlternation(
  "대학교 대학원 대학 고등학교 중학교 초등학교 과학기술원 예술종합학교 주립대 국립대 전문대 시립대 과기대 여대 공대 교대 여고 여중 여상 외고 공고 상고 예고 과학고 국제고 마이스터고",
);
/** Words before a school type that say what kind of school it is, and not which. */
export const GENERIC_KOREAN_SCHOOL = new RegExp(
  `^(?:[Oo0Xx]+|${buildAlternation(`국립 사립 공립 국공립 주립 시립 전문 지방 지역 해외 국내 외국 명문 일반 여자 남자 예술 공과 단과 경영 사범 의과 약학 간호
    인문 사이버 야간 특성화 마이스터 실업계 인문계 공업 상업 과학 외국어 특수 교육 미국 중국 일본 영국 현지 법학전문 의학전문 년제 저는 제가 채용
    모집 입찰 사업 지원 자연과학 사회과학 경상 상경 미술 음악 체육 농과 법과 치과 이과 문과 노인 시민 주부 평생 자매 교환 파견 협력 연합 전국 수도권
    주요 인근 근처 소속 해당 동일 같은 다른 타 각 우리 저희 당시 이후 또한 특히 기숙 대안 자율형 자율형사립 거점 거점국립 상위권 초 중 중고 초중 초중고 공개 구인
    선정 분양 입법 사전 청년 실버 기업 사내 정보 생명과학 공학 융합 보건 소방 가상 온라인 원격 전문가`)}+)(?:대학|[주국시]립대|전문대|여[대고중상]|[공교]대|[공상예외]고|과학고|(?:고등|초등|중)학교)`,
);

const TYPE = "(?:University|College|Polytechnic|Academy|Institute|School|Conservatory)";
const OF_PLACE = `of (?:the )?${PROPER_NOUN}(?: (?:and|&) ${PROPER_NOUN})?(?:(?:,| at| -) (?:Berkeley|Los Angeles|San Diego|Davis|Irvine|Austin|Urbana-Champaign|Madison|Chapel Hill|Ann Arbor|Amherst))?`;
export const ENGLISH_SCHOOL = raw`(?:(?:${PROPER_NOUN} )?(?:University|College|Institute|School) ${OF_PLACE}|${PROPER_NOUN} ${TYPE}\b(?: (?:London|Dublin))?|(?:${US_STATE_NAME}|Penn|Cal|San Jose|San Diego|Boise|Kent|Portland) (?:State|Tech|A&M|Poly)\b|(?:UC|UT|TU|IIT|IIM|NIT|ETH|KU|SUNY|CUNY) [A-Z][a-z]{2,15}(?: (?:Diego|Barbara|Cruz|Brook))?|(?:Universi[a-z]{2,5}|Ecole|Politecnico|Hochschule|Lycee)(?: (?:d[aeiu]l?|[A-Z][\w'-]{1,20})){0,3} [A-Z][\w'-]{1,20})`;
/** Names that are nearly always a school's. */
export const ENGLISH_SHORT_NAME = raw`${buildAlternation(`MIT UCLA UCSD UCL USC UIUC UNSW NYU LSE CMU NUS NTU HKUST EPFL INSEAD KAIST POSTECH UNIST DGIST GIST SNU SKKU
  Caltech Harvard Stanford Yale Princeton Cornell Dartmouth Purdue Rutgers Vanderbilt Wharton UPenn McGill Tsinghua Yonsei Sogang
  Hanyang Ewha Sorbonne Bocconi Carnegie_Mellon Johns_Hopkins Notre_Dame Sciences_Po Tufts Emory Northwestern Georgetown Tulane Fordham Villanova Baylor Clemson Drexel Gonzaga Marquette Pepperdine Swarthmore
  Wellesley Vassar Bowdoin Oberlin Wesleyan Barnard Spelman Morehouse Brandeis Lehigh Bucknell Rensselaer Juilliard RISD UChicago UMass
  UConn UNC UVA UCSB BYU LSU TCU UBC McMaster Dalhousie Monash RMIT SOAS Eton Oxbridge Waseda Keio Fudan Technion Sungkyunkwan
  Texas_A&M Wake_Forest Case_Western Harvey_Mudd Ole_Miss BITS_Pilani`)}\b`;
/** Names that are also towns or words, and so need a cue. */
export const ENGLISH_AMBIGUOUS_NAME = raw`${buildAlternation("Oxford Cambridge Berkeley Columbia Duke Brown Rice Penn Imperial Waterloo Warwick Northeastern Howard Durham Bath Exeter Bristol Edinburgh St_Andrews Loughborough Amherst Auburn Syracuse Michigan Williams Trinity")}\b`;
export const GENERIC_ENGLISH_SCHOOL =
  /^(?:(?:High|Middle|Primary|Secondary|Elementary|Junior|Senior|Business|Law|Medical|Graduate|Grad|Community|Summer|Sunday|Night|State|Public|Private|Online|Electoral|Leadership|Sales|Training|Research|Khan|Code|Driving|Flight|Project|Management|Education|Top|Every|Each|This|That|Some) )+\w+$|^(?:School|College|Institute) of (?:Engineering|Business|Law|Medicine|Science|Arts?|Management|Nursing|Education|Computer|Electrical|Chartered)|^University$/;
