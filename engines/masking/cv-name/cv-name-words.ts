const buildWordPattern = (words: string): RegExp => new RegExp(`^(?:${words.trim().split(/\s+/).join("|")})$`, "i");

/** Words that name the document, in its title or its file name. */
export const TITLE_WORDS =
  /이 ?력 ?서|경력 ?기술서|자기 ?소개서|(?:입 ?사 ?)?지 ?원 ?서|포트폴리오|지원자|국문|영문|최종본?|수정본|제출용|사본|(?<![a-z])(?:curriculum vitae(?: of)?|cv|r[eé]sum[eé](?: of)?|final|updated|copy|portfolio)(?![a-z])/gi;

const ENGLISH_JOBS = `engineer developer programmer manager designer analyst scientist specialist consultant director officer
  assistant accountant nurse architect administrator coordinator planner executive supervisor technician teacher associate
  representative intern researcher student graduate lead editor writer marketer recruiter operator driver clerk chef
  advisor adviser attorney paralegal pharmacist therapist strategist auditor agent professional candidate owner founder
  president professor lecturer instructor receptionist electrician mechanic buyer controller cashier`;
const KOREAN_JOBS = `(?:개발|기획|설계|관리|담당|운영|분석|기술|전문|지원|연구)[자가] 엔지니어 디자이너 매니저 마케터 연구원 간호사 회계사
  컨설턴트 프로그래머 신입 경력직`;

export const JOB_TITLE = new RegExp(
  `\\b(?:${ENGLISH_JOBS.split(/\s+/).join("|")})\\b|${KOREAN_JOBS.split(/\s+/).join("|")}`,
  "i",
);

/** Words of job titles, skills, organisations, addresses and form labels. A few are surnames too. */
export const COMMON_WORD = buildWordPattern(`(?:${ENGLISH_JOBS.split(/\s+/).join("|")})s?
  senior junior head chief principal staff general software data products? projects? program sales marketing business
  customer client services? support supply chain logistics finance financial human resources quality research design
  digital social media web mobile cloud machine full stack front back end frontend backend systems? network security
  health care medical legal public team problem time critical strategic creative technical personal skills? tools
  experience education summary profile contact details information languages? references? objective about me work history
  microsoft google adobe amazon office excel word power sql python java javascript react aws tableau linux
  english korean spanish french german chinese japanese native fluent bachelors? masters? science arts degree
  university college school institute academy hospital bank company group inc ltd llc corp co gmbh solutions? labs?
  technolog(?:y|ies) freight foods retail motors partners global international national holdings industries
  street avenue road lane drive boulevard suite city county state states united kingdom republic area remote
  san los las new north south east west fort saint francisco angeles york london seoul korea india canada australia
  application applicant cover letter page confidential private draft version template document untitled form scan
  name first last date birth gender age address phone tel e-?mail linkedin github website nationality photo signature
  dear hello hi sincerely regards thank you the and of for to in at with my our your key present current available
  january february march july september october november december
  .{3,}(?:tion|sion|ment|ics|ship|ology|ity|ance|ence|ysis)s? .{4,}ing`);

/** Syllables that Korean given names commonly have. */
export const GIVEN_NAME = new RegExp(
  `^[${`가각간갑강건걸검겸경계고곤관광교구국군권귀규균근금기길꽃나난남내노녀누늘다단달담대덕도돈동두득들디라락란람랑래량려련렬령례로록롱룡루류륜률름리린림립
  마만매명모목무묵문미민바배백범별병보복본봄봉부분비빈빛사산삼상새샘생서석선설섭성세소솔솜송수숙순술슬승시식신실심아안애양언엄엘여연열엽영예오옥온올완요용우욱운웅
  원월위유윤율은을음의이익인일임자장재전정제조종주준중지진찬창채천철청초총춘충치칠탁태택판평표푸풍필하학한해행향헌혁현협형혜호홍화환황회효후훈훤휘휴흠흥희힘결든랄영`.replace(
    /\s/g,
    "",
  )}]+$`,
);

/** Words that open with a surname's syllable and continue with a given name's. */
export const KOREAN_COMMON_WORD = new RegExp(
  `(?:${KOREAN_JOBS.split(/\s+/).join("|")})$|^(?:${`서울시? 경기도 강원도 제주[도시] 성남시 고양시 안양시 안산시 용인시 전주시 원주시 김해시 구미시 강남구 강서구 강동구 서초구 성동구 마포구 노원구
  한국어?인? 한글명? 한자 한문 현?주소지? 성명 성별 이름 나이 연령 연락처 이메일 전화 전공명? 국적 본적 신장 인사[팀부]? 기획팀? 마케팅 공모전 인턴십? 장학[금생] 우수상 장려상 금상 은상
  성실[함성]? 성장 도전 소통 열정 신뢰 정직 지원 지원동기 장단점 공통 서류 사진 모집 채용 공채 상반기 하반기 제조업? 유통업? 구매팀? 홍보팀? 정규직 임시직 공무원 배우자 조회 주임 차장 고객 안전
  전문성 차별화 기본기 자동화 고도화 최적화 안정화 안정성 정보 경영학? 경제학 심리학 문의 서명 남성 여성 남자 여자 기혼 미혼 양식 원본 문서 한국사 제목`
    .split(/\s+/)
    .join("|")})$`,
);
