import { expect, test } from "vitest";
import { createTempDirectory } from "#testing/temp-directory";
import { readIntake } from "./read-applications.ts";

const ENGLISH = {
  question: "Why do you want this job?",
  text: "I rebuilt the returns desk at our library. The queue fell by half.",
};
const KOREAN = {
  question: "지원 동기를 적어 주세요.",
  text: "도서관의 반납 동선을 바꾸어 대기 시간을 절반으로 줄였습니다.",
};
const IMOGEN = { name: "Imogen Thale", role: "Planner", answers: [ENGLISH] };
const GARAM = { name: "한가람", role: "물류", answers: [KOREAN] };
const GENERATED = { id: "1", hasGeneratedId: true };
const EMAIL = { kind: "email", value: "applicant@example.com" };
const PHONE = { kind: "phone", value: "010-5550-0101" };

async function read(rows, options) {
  using folder = createTempDirectory();
  return await readIntake(folder.write("table.csv", rows), options);
}

/** Each column is its header rows, then its value, with `|` between columns and `>` between rows. */
const transpose = (layout) => {
  const columns = layout.split(/\s*\|\s*/).map((column) => column.split(">").map((cell) => cell.trim()));
  return columns[0].map((_, row) => columns.map((cells) => cells[row]));
};

const EXPORTS = [
  [
    "Google Forms",
    `Timestamp > 2027/01/04 9:15:00 AM GMT+9 | Username > ${EMAIL.value} | What is your name? > Imogen Thale
    | Which role are you applying for? > Planner | ${ENGLISH.question} > ${ENGLISH.text} | Can you work weekends? > Yes`,
    { ...IMOGEN, ...GENERATED, knownValues: [EMAIL] },
  ],
  [
    "Microsoft Forms in Korean",
    `ID > 1 | 시작 시간 > 1/4/27 9:15:00 | 완료 시간 > 1/4/27 9:20:00 | 전자 메일 > anonymous | 이름 > | 총 점수 > | 퀴즈 피드백 >
    | 이름2 > 한가람 | 지원 직무 > 물류 | ${KOREAN.question} > ${KOREAN.text} | 점수 - ${KOREAN.question} > | 피드백 - ${KOREAN.question} >`,
    { ...GARAM, ...GENERATED },
  ],
  [
    "Naver Forms",
    `응답일시 > 2027.01.04 09:15 | 참여자 > 1 | 성함을 입력해주세요.(*) > 한가람 | 휴대폰 번호(*) > ${PHONE.value}
    | 지원 분야(*) > 물류 | ${KOREAN.question} > ${KOREAN.text} | 개인정보 수집 및 이용 동의(*) > 동의합니다.`,
    { ...GARAM, ...GENERATED, knownValues: [PHONE] },
  ],
  [
    "SurveyMonkey",
    `Respondent ID > > 118450 | Collector ID > > 77 | Email Address > > | First Name > > | Last Name > >
    | Contact information > Name > Imogen Thale | > Company > Fernhill | > Email Address > ${EMAIL.value}
    | Position > Response > Planner | Which shifts suit you? > I can work early mornings on weekdays > I can work early mornings on weekdays
    | > Other (please specify) > | ${ENGLISH.question} > Open-Ended Response > ${ENGLISH.text}`,
    { ...IMOGEN, id: "118450", knownValues: [EMAIL] },
  ],
  [
    "Qualtrics",
    `StartDate > Start Date > {"ImportId":"startDate"} > 2027-01-04 09:15:00 | Status > Response Type > {"ImportId":"status"} > IP Address
    | ResponseId > Response ID > {"ImportId":"_recordId"} > R_3kTq | RecipientLastName > Recipient Last Name > {"ImportId":"l"} >
    | RecipientFirstName > Recipient First Name > {"ImportId":"f"} > | Q1 > Your full name > {"ImportId":"QID1"} > Imogen Thale
    | Q2 > Position applied for > {"ImportId":"QID2"} > Planner | Q3 > ${ENGLISH.question} > {"ImportId":"QID3"} > ${ENGLISH.text}`,
    { ...IMOGEN, id: "R_3kTq" },
  ],
  [
    "Typeform",
    `# > k2x9vq | Hello! What's your first name? > Imogen | And your last name, {{field:01H}}? > Thale | What job are you applying for? > Planner
    | ${ENGLISH.question} > ${ENGLISH.text} | Response Type > completed | Submit Date (UTC) > 2027-01-04 09:15:00 | Network ID > 9f2c`,
    { ...IMOGEN, id: "k2x9vq" },
  ],
  [
    "Tally",
    `Respondent ID > mVp2 | Submission ID > wQ7x | Submitted at > 2027-01-04 09:15:00 | Last name > Thale | First name > Imogen
    | Role > Planner | ${ENGLISH.question} > ${ENGLISH.text} | Terms (I accept) > true`,
    { ...IMOGEN, id: "wQ7x", knownValues: [{ kind: "other", value: "mVp2" }] },
  ],
  [
    "Greenhouse",
    `Candidate ID > 40112 | Application ID > 90417 | First Name > Imogen | Last Name > Thale | Preferred Name > Immy | Job > Planner
    | Job ID > 310 | Title > Clerk | Recruiter > Dana Moss | Source > Referral | ${ENGLISH.question} > ${ENGLISH.text}
    | Rejection Notes > I would keep this one in mind for the spring, if the budget allows it.`,
    {
      ...IMOGEN,
      id: "90417",
      knownValues: [
        { kind: "other", value: "40112" },
        { kind: "name", value: "Immy" },
      ],
    },
  ],
  [
    "Lever",
    `Opportunity ID > 5c1e-77 | Candidate Name > Imogen Thale | Emails > ${EMAIL.value} | Current Company > Fernhill | Posting ID > 8a
    | Posting Title > Planner | Posting Owner > Dana Moss | Current Stage > New applicant | ${ENGLISH.question} > ${ENGLISH.text}`,
    { ...IMOGEN, id: "5c1e-77", knownValues: [EMAIL] },
  ],
  [
    "Workday",
    `Candidate > Imogen Thale | Candidate ID > CAN-0041 | Job Requisition ID > R-1004 | Job Posting Title > Planner
    | Current Job Title > Clerk | Candidate Stage > Review | ${ENGLISH.question} > ${ENGLISH.text}`,
    { ...IMOGEN, id: "CAN-0041" },
  ],
  [
    "a Korean hiring system",
    `No. > > 1 | 접수번호 > > 20270031 | 수험번호 > > 0412-000031 | 인적사항 > 성명 > 한가람 | > 영문 성명 > Garam Han | > 휴대폰 > ${PHONE.value}
    | 지원분야 > > 물류 | 경력사항 > 회사명 > 새터상사 | > 직무 > 영업
    | 자기소개서 > ${KOREAN.question} > ${KOREAN.text} | 면접 평가 > 강점 > 설명이 조리 있고 현장 경험이 많습니다.`,
    {
      ...GARAM,
      id: "0412-000031",
      knownValues: [{ kind: "other", value: "20270031" }, { kind: "name", value: "Garam Han" }, PHONE],
    },
  ],
];

test.each(EXPORTS)("reads an export of %s unaided", async (_vendor, layout, expected) => {
  const { applications, problems } = await read(transpose(layout));
  expect({ applications, problems }).toEqual({ applications: [expected], problems: [] });
});

async function readFirst(layout, options) {
  return (await read(transpose(`${layout} | ${KOREAN.question} > ${KOREAN.text}`), options)).applications[0];
}

test.each([
  ["성 > 한 | 이름 > 가람", "한가람"],
  ["이름 > 가람 | 성 > 한", "한가람"],
  ["성 > 한 | 이름 > 한가람", "한가람"],
  ["성(Last name) > 남궁 | 이름(First name) > 민", "남궁민"],
  ["Last name > 한 | First name > 가람", "한가람"],
  ["Surname > Thale | Name > Imogen", "Imogen Thale"],
  ["First name > Imogen | Middle name > Rose | Last name > Thale", "Imogen Rose Thale"],
  ["영문 이름 > Garam Han | 성명 > 한가람", "한가람"],
  ["성 > 여 | 이름 > 한가람", "한가람"],
  ["성 > 남 | 이름 > 가람", "남가람"],
  ["Name > | Nickname > Immy", "Immy"],
])("%j gives the name %j", async (layout, name) => {
  expect((await readFirst(layout)).name).toBe(name);
});

test.each([
  ["No. > 1", GENERATED],
  ["순번 > 51", { id: "51", hasGeneratedId: true }],
  ["응답 번호 > 1", GENERATED],
  ["번호 > 20270031", { id: "20270031" }],
  ["수험번호 > 1", { id: "1" }],
  ["id > 1", { id: "1" }],
  ["ID > 010-5550-0101 | 접수번호 > B7", { id: "B7" }],
  ["ID > 980412-2234567", GENERATED],
  [`ID > ${EMAIL.value}`, { id: EMAIL.value }],
  ["ID > | Applicant No. > B7", { id: "B7" }],
  ["1. 수험번호를 입력해 주세요. > B7", { id: "B7" }],
])("%j gives the id %j", async (layout, expected) => {
  const { id, hasGeneratedId } = await readFirst(layout);
  expect({ id, hasGeneratedId }).toEqual(expected);
});

test("a column chosen as personal is masked, and one chosen as ignored is not used", async () => {
  const { knownValues } = await readFirst(`동아리 > 새터풍물패 | 연락처 > ${PHONE.value}`, {
    columns: { A: "personal", B: "ignore" },
  });
  expect(knownValues).toEqual([{ kind: "other", value: "새터풍물패" }]);
});

test("a column chosen as the name displaces the guessed one", async () => {
  expect(await readFirst("Name > Wen Lind | Who > Imogen Thale", { columns: { Who: "name" } })).toMatchObject({
    name: "Imogen Thale",
    knownValues: [{ kind: "name", value: "Wen Lind" }],
  });
});

test("a first applicant with no name is not taken for a second header row", async () => {
  const rows = [
    ["Timestamp", "Name", "Why?"],
    ["2027-01-04", "", "Money"],
    ["2027-01-05", "Wen", "Growth"],
  ];
  expect((await read(rows)).applications).toHaveLength(2);
});
