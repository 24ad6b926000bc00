import { describe, expect, test } from "vitest";
import { expandCases, readColumn } from "#testing/columns";

const NAMES = ["Imogen Thale", "Rafael Okonkwo", "Wen Lindqvist"];
const KOREAN_NAMES = ["한가람", "오세린", "류도하"];

const PERSONAL = [
  ["phone", ["010-5550-0101"], "연락 가능한 번호를 적어 주세요. | 휴대전화 | Q2 | 비상 연락처"],
  [
    "phone",
    ["415 555 0101", "06 12 34 56 78"],
    "What's the best number to reach you? | Phone Number (with country code)",
  ],
  [
    "email",
    ["imogen@example.com"],
    "Thanks! What's your email? | 이메일 주소 | Where should we write to you? | 사용자 이름",
  ],
  [
    "link",
    ["https://example.com/in/imogen"],
    "LinkedIn Profile | Share a project you are proud of | 포트폴리오를 첨부해 주세요.",
  ],
  ["address", ["서울특별시 마포구 새터로 12"], "주소를 입력해 주세요. | 현재 어디에 살고 계신가요? | 우편물 받을 곳"],
  ["address", ["12 Alder Street, Leeds", "I live in Leeds with my parents."], "Where do you live? | Home address"],
  ["address", ["전남 순천"], "출신 지역 | 고향이 어디인가요? | 거주 지역을 선택해 주세요."],
  [
    "birthDate",
    ["1998-04-12", "980412"],
    "What is your date of birth? | 생년월일 6자리를 적어 주세요. | 3. 생년월일(필수)",
  ],
  ["school", ["한빛대학교", "새터대"], "재학 중인 학교를 적어 주세요. | 학교 및 학과를 기술해 주세요. | 최종학교명"],
  ["school", ["University of Alder"], "Which university did you attend? | Where did you study? | Education"],
  ["other", ["20271234"], "학번을 입력해 주세요. | Student ID"],
  ["other", ["R_1x8K", "nv0***"], "Respondent | 참여자"],
  ["school", ["새터대 경영학과를 졸업했습니다."], "최종 학력과 전공을 적어주세요"],
  ["other", KOREAN_NAMES, "보호자 성명 | 추천인 이름"],
  ["school", ["BSc, University of Alder"], "Tell us about your education"],
].flatMap(([kind, ...group]) => expandCases([group]).map(([header, values]) => [header, kind, values]));

const NAME_HEADERS = expandCases([
  [
    NAMES,
    `Your name | Full legal name | Name2 | What's your full name? | Q1. Name * | Hi! What is your name?
    | applicant_name | Name (as on your passport) | Please enter your first and last name. | Name of applicant
    | What should we call you? | Candidate: Full Name | Name / 이름 | Legal Name - Full | First & Last Name
    | Student name | Full name of the applicant
    | How would you like to be addressed?`,
  ],
  [
    KOREAN_NAMES,
    `성함 | 지원자 성함 | 성명/Name | 이름 Name | 1. 이름을 입력해 주세요.(*) | 성함이 어떻게 되시나요?
    | [필수] 성명(한글) | 성 명 | 지원자님의 이름을 알려주세요 | 이름 (실명) | 이름\n실명을 적어 주세요
    | 성명 (Full name) | 이름(성 포함) | 후보자 | 기본정보_이름`,
  ],
  [["한가람/27/010-5550-0101"], "이름/나이/연락처"],
  [["Imogen Thale, Leeds"], "Your details"],
]);

const ROLE_HEADERS = expandCases([
  [
    ["Planner", "Buyer"],
    `Which position are you applying for? | Position Applied For | Designation | Job Posting Title | Posting Title
    | What role are you interested in? | 2. Role | Job Name | Select the role you are applying to | Job Requisition | Job Req Title`,
  ],
  [
    ["물류", "영업"],
    `지원 분야를 선택해 주세요. | 어떤 직무에 지원하시나요? | 희망 직무 (1지망) | 지원 포지션 | 지원분야/Position
    | 3) 지원부서 | 지원하고 싶은 분야를 골라 주세요 | 공고명 | 1지망 | 모집분야1 | 모집단위
    | 어느 포지션에 관심 있으세요?`,
  ],
]);

describe.each([1, 3, 30])("with %i rows", (rowCount) => {
  test.each(PERSONAL)("%j is a known %s", (header, kind, values) => {
    expect(readColumn(header, values, rowCount)).toMatchObject({
      use: "personal",
      knownValues: [{ kind, value: values[0] }],
    });
  });

  test.each(NAME_HEADERS)("%j is the name", (header, values) => {
    expect(readColumn(header, values, rowCount).name).toBe(values[0]);
  });

  test.each(ROLE_HEADERS)("%j is the role", (header, values) => {
    expect(readColumn(header, values, rowCount).role).toBe(values[0]);
  });
});

test("Korean names are recognised under a header that says nothing", () => {
  expect(readColumn("Q1", KOREAN_NAMES, 3)).toMatchObject({ use: "name", name: "한가람" });
});
