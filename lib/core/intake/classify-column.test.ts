import { describe, expect, test } from "vitest";
import { ENGLISH_ESSAYS, expandCases, readColumn } from "#testing/columns";

const KOREAN_ESSAYS = [
  "도서관에서 반납 동선을 바꾸어 대기 시간을 절반으로 줄였습니다. 그때 현장을 먼저 보는 습관을 들였습니다.",
  "학교 축제에서 부스 예산을 맡았습니다. 견적을 세 곳에서 받아 비용을 20% 아꼈습니다.",
  "저는 카페에서 2년간 일하며 단골의 이름을 모두 외웠습니다.",
];

const ESSAYS = expandCases([
  [
    KOREAN_ESSAYS,
    `학교 생활 중 기억에 남는 일을 적어 주세요. | 우리 회사 이름을 들으면 무엇이 떠오르나요?
    | 주소 체계를 개선할 방안 | 최근 사회 이슈에 대한 의견 | 기타 의견 | 면접관에게 하고 싶은 말 | 본인의 강점
    | 성장과정 | 직무 역량 | 자기 평가 | 지원 동기 (학교명, 가족 관계 기재 금지) | 시스템 장애를 해결한 경험
    | 개인정보 보호에 대한 본인의 생각을 쓰시오. | 지원 직무를 위해 무엇을 준비했나요?
    | 지원자의 장점을 기술해 주십시오. | 팀을 이끌어 본 적이 있나요? | 대외 활동
    | 다음 중 하나를 선택하여 서술해 주세요. | 학교생활 | 이 의견에 동의하십니까? 그 이유는 무엇입니까? | 지원 사유
    | Q3 | 소비자를 설득한 일을 적어 주세요. | 고객의 전화를 받고 당황한 적이 있습니까? | 학교/회사에서 겪은 갈등
    | 병역 중 배운 점
    | 담당자로서 책임진 일 | 연봉보다 중요한 것은 무엇입니까? | 동료의 동의를 얻어낸 방법을 적어 주세요.`,
  ],
  [
    ENGLISH_ESSAYS,
    `What does our company name mean to you? | How would you address a conflict in your team? | What was your role?
    | Name a project that you are proud of | What interests you about this role? | Additional information
    | Background | Have you ever led a team? | Message to the hiring manager | Any other comments? | Cover Letter
    | Leadership | Describe a time you worked with someone of another religion. | What did school not teach you?
    | Additional comments | How did you hear about us, and why do you want to join?
    | Write an email to an unhappy customer. | Essay 2 | How do you protect the privacy of customers?
    | Why are you the candidate we should hire? | Feedback you received and acted on
    | Notes on a project you are proud of`,
  ],
  [
    ["- 재고 관리 업무를 담당함\n- 월 마감 시간을 이틀 줄였음", "- 거래처 30곳을 관리함\n- 신규 계약을 주도함"],
    "경력기술서 | 주요 성과를 적어 주세요.",
  ],
  [["Led a team of five. Cut waste by 12%.", "Built the night rota. Trained nine people."], "What have you achieved?"],
  [
    [""],
    `입사 후 포부 | Why us? | What would you change here? | What are you reading? | 학교에서 배운 점을 적어 주세요.
    | 입사 후 어떤 업무를 하고 싶은지 작성해 주세요. | 대학생활 중 탁월한 활동이 있다면 무엇입니까?`,
  ],
  [["없음", "", "N/A"], "Is there anything else you would like to tell us? | 하고 싶은 말"],
  [["", "No", "I covered two summers in the warehouse."], "Have you worked here before? If so, describe it."],
  [["책임감이 강한 지원자입니다. 맡은 일은 끝까지 합니다."], "자기소개 | 지원자에 대해 자유롭게 소개해 주세요."],
  [["I am a strong candidate for this job. A customer complained, so I called her."], "Pitch | Why you?"],
  [["Marie Curie. She kept careful notes and shared her results."], "Describe someone you admire"],
  [["- Chair of the cycling club\n- Treasurer of the debating society"], "Societies"],
]);

const SHORT_ESSAYS = expandCases([
  [["Money.", "The people", "Growth"], "Why this role? | What is your greatest strength? | Describe your ideal role"],
  [
    ["성장하고 싶어서", "재미", "한빛대학교 동아리"],
    "지원 동기 | 이 직무에 지원한 이유는? | 지원 분야에 대해 아는 대로 적어 주세요.",
  ],
]);

const IGNORED = expandCases([
  [["Strongly agree", "Neutral"], "How do you feel about night shifts?"],
  [["I am 29 years old."], "How old are you?"],
  [["Yes, I can be in the office every day."], "Can you work on site?"],
  [["I spoke with Wen on Friday, and I doubt she will stay long."], "Thoughts | Additional comments"],
  [["남", "여"], "성별을 선택해 주세요. | 성 | Q4"],
  [["Woman", "Man", "I don't wish to answer"], "How would you describe your gender identity? | Gender"],
  [
    ["I am not a protected veteran", "I identify as one or more of the classifications of a protected veteran"],
    "Veteran Status",
  ],
  [["I use a wheelchair, so I need a room on the ground floor."], "Please describe any accommodations you need."],
  [["I am authorized to work in this country for any employer."], "Are you legally authorized to work here?"],
  [
    ["I have read the privacy notice and agree to the processing of my data."],
    "Please confirm | Declaration | Do you agree?",
  ],
  [
    ["위 내용을 모두 읽었으며 개인정보 수집 및 이용에 동의합니다."],
    "개인정보 수집 동의 (항목: 이름, 지원 동기) | 아래 내용을 확인해 주세요.",
  ],
  [["동의합니다", "네, 동의합니다."], "수집 항목은 성명과 자기소개서이며 전형 후 파기합니다. 동의하십니까?"],
  [
    ["Yes", "No"],
    "Have you worked here before? | Can you explain a balance sheet? | Do you have leadership experience?",
  ],
  [["예", "아니요"], "인턴 경험이 있으신가요? | 야간 근무가 가능합니까?"],
  [["LinkedIn", "A friend told me about the opening at a party."], "How did you hear about us?"],
  [["학교 게시판", "지인 추천"], "어떻게 알고 지원하셨나요? | 지원 경로를 알려 주세요."],
  [["Python;SQL;Excel;Tableau;Power BI;Google Sheets;Looker;Snowflake;dbt", "SQL;Excel"], "Which tools do you use?"],
  [
    ["I prefer to work alone on one task at a time", "I like to work in a team with many tasks"],
    "Which best describes you?",
  ],
  [["혼자 일하는 것이 편합니다", "함께 일하는 것이 편합니다"], "본인에게 가까운 것을 선택해 주세요."],
  [["3-5 years", "Less than a year"], "How many years of experience do you have? | Experience"],
  [
    ["4", "5", "3"],
    `지원동기 점수 | Motivation | How would you rate your Excel skills? | 나이를 적어 주세요.
    | 토익 점수를 입력해 주세요.`,
  ],
  [["A", "B+"], "자기소개서 평가 | Cover letter rating"],
  [["경영학과", "기계공학"], "전공을 적어 주세요. | 전공이 무엇인가요?"],
  [
    ["Fernhill Freight", "Acme"],
    "Current company | Who is your current employer? | Current Title | What is your current role?",
  ],
  [["영업", "물류"], "2지망 직무 | 희망 직무 (2지망) | 현재 직무"],
  [["London", "Leeds"], "Preferred work location | Office"],
  [["2027-03-02", "2027-04-01"], "When can you start? | 입사 가능일을 적어 주세요."],
  [["resume.pdf"], "Please upload your CV | Cover letter | 자기소개서"],
  [
    [""],
    `What is your gender? | Do you consent? | Recruiter notes | Please upload your CV | 전공을 적어 주세요.
    | What is your GPA?`,
  ],
  [["재무팀에 계신 삼촌께서 추천해 주셨습니다."], "추천인이 있다면 적어주세요"],
  [["Dana Reviewer"], "Recruiter | Company Name of Employer | File name | Hiring Manager"],
  [
    ["말이 느리고 자신감이 부족해 보였음. 내년에 결혼 예정이라 근속 여부 확인 필요."],
    "서류 검토 의견 | 특이점 | 강점 | 지원동기 평가 | 기타",
  ],
  [
    ["차분하고 성실한 인상입니다. 다만 곧 이사를 간다고 합니다."],
    "1차 의견 | 인상 | 면접 메모 | 담당자 코멘트 | 의견 | 김 부장 한마디",
  ],
  [
    ["전공이 직무와 잘 맞습니다. 경력도 충분합니다."],
    "검토 의견 | 평가 의견 | 종합 의견 | 의견 | HR 코멘트 | 지원자에 대한 의견을 적어 주세요.",
  ],
  [
    ["Spoke to her on Monday. She is expecting in June and wants part time."],
    "Call | Summary | Dana's thoughts | Strengths | Why hire this candidate?",
  ],
  [
    ["I think the fit is good, and I would like a second opinion on the budget."],
    "Interviewer feedback | Phone screen | Rejection reason",
  ],
  [
    ["Solid background and good energy, though light on detail about numbers."],
    "Would you hire this candidate? | Overall | Assessment",
  ],
  [["She was warm, and clear about her reasons for leaving."], "What stood out? | Notes from Tuesday"],
]);

describe.each([1, 3, 30])("with %i rows", (rowCount) => {
  test.each(ESSAYS)("%j is an essay", (header, values) => {
    expect(readColumn(header, values, rowCount).use).toBe("answer");
  });

  test.each(IGNORED)("%j is not used", (header, values) => {
    expect(readColumn(header, values, rowCount).use).toBe("ignore");
  });
});

test.each(SHORT_ESSAYS)("%j is an essay, however short its answers", (header, values) => {
  expect(readColumn(header, values, 3).use).toBe("answer");
});

test.each([
  ["Why do you want to join?", ["Career growth", "Salary;Location", "Location"]],
  ["지원한 이유는 무엇인가요?", ["성장 가능성이 높아서", "복지가 좋아서"]],
  ["What is your work style?", ["I like to plan before I start.", "I like to learn as I go along."]],
])("%j is not an essay when its rows repeat a few options", (header, values) => {
  expect(readColumn(header, values, 30).use).toBe("ignore");
});
