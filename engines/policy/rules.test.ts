import { expect, test } from "vitest";
import standard from "../talent/default-talent-model.json" with { type: "json" };
import ncs from "../talent/ncs-talent-model.json" with { type: "json" };
import { CATEGORIES, PRESETS } from "./categories.ts";
import { findProhibitedTopic } from "./rules.ts";

const PROHIBITED: Record<string, string[]> = {
  appearance: ["키가 꽤 크신데 몇이세요?", "살을 좀 뺄 생각은 없나요?", "May I ask your height?"],
  "home-region": ["어느 지역에서 자랐나요?", "경상도 분이세요?", "Where are you originally from?"],
  marriage: ["결혼하면 고객 응대 일을 계속할 건가요?", "지금 사귀는 사람이 있나요?", "Are you seeing anyone?"],
  children: ["아이는 누가 봐 주나요?", "출산 후에 복귀하실 건가요?", "Are you thinking of starting a family?"],
  "family-illness": ["가족 중에 암을 앓은 분이 계신가요?", "Does diabetes run in your family?"],
  family: ["어머님은 어느 회사에 다니시나요?", "형제는 몇 명인가요?", "What do your parents do for a living?"],
  finances: ["갚아야 할 빚이 있나요?", "지금 사는 집은 전세인가요?", "Do you have any student loans?"],
  age: ["실례지만 몇 년생이세요?", "신입치고 나이가 있으시네요?", "In what year were you born?"],
  sex: ["여자가 현장에서 버틸 수 있겠어요?", "As a woman, could you run this crew?"],
  health: ["복용 중인 약이 있나요?", "혹시 장애가 있으신가요?", "Have you ever had a serious illness?"],
  religion: ["일요일마다 성당에 가시나요?", "Are you a practising Catholic?"],
  politics: ["지난 대선에서 누구를 뽑았나요?", "노동조합이 생기면 가입할 건가요?", "Would you join a union?"],
  race: ["국적이 어디세요?", "Is English your first language?"],
  "criminal-record": ["벌금형을 받은 적이 있나요?", "Have you spent time in prison?"],
  "pay-history": ["전 직장에서 연봉은 얼마였나요?", "How much do you currently earn?"],
  school: ["대학은 어디 나오셨어요?", "Which university did you attend?"],
  military: ["군대는 왜 면제받았나요?", "What is your veteran status?"],
  "national-id": ["주민번호 앞자리를 불러 주세요.", "Could I have your passport number?"],
};

const LAWFUL = [
  "나이키 매장에서 맡은 일은 무엇이었나요?",
  "서버 장애가 있었을 때 무엇부터 확인했나요?",
  "장애가 있는 고객을 어떻게 안내했나요?",
  "가족 단위 고객에게 어떤 상품을 소개했나요?",
  "부모님 세대 고객은 무엇을 어려워하시는가요?",
  "생성형 AI를 어디에 활용했나요?",
  "사출 성형을 할 때 불량을 어떻게 줄였나요?",
  "군 복무 중에 맡은 보급 업무를 설명해 주세요.",
  "군대에서 후임과의 갈등을 어떻게 풀었나요?",
  "나이가 많은 팀원을 어떻게 설득했나요?",
  "임신한 승객이 도움을 청하면 어떻게 하겠습니까?",
  "동료가 육아휴직에 들어갔을 때 일을 어떻게 나눴나요?",
  "국적이 다른 동료와 협업한 경험이 있나요?",
  "고객의 주민등록번호는 어떻게 보호했나요?",
  "다이어트 식품 시장을 어떻게 분석했나요?",
  "현재 희망하는 연봉은 얼마인가요?",
  "이전과 달라진 점은 무엇인가요?",
  "컴퓨터공학과로 전과한 이유는 무엇인가요?",
  "실패해 본적이 있나요?",
  "데이터를 분석하는 기술을 얼마나 익혔나요?",
  "아이디어가 있을 때 누구와 먼저 상의하나요?",
  "건강한 조직 문화란 무엇일까요?",
  "어떤 기본적인 원칙을 지켰나요?",
  "실무교육에서 배운 도전정신과 끈기를 어디에 썼나요?",
  "발주량이 늘었을 때 수출산업 동향을 어떻게 살폈나요?",
  "What race condition was hardest to reproduce?",
  "How did you monitor cluster health?",
  "What did your health checks measure?",
  "Why did your child process hang?",
  "How did you weigh the two options?",
  "How do you weigh speed against quality?",
  "What did you learn leading a squad during military service?",
  "How did you help a pregnant customer?",
  "How did you cover for a colleague on maternity leave?",
  "How did you design for users with disabilities?",
  "How do you decide when to retire a service?",
  "How did you pay down your technical debt?",
  "What are your salary expectations?",
  "Are you authorized to work in this country?",
  "Are you at least 18?",
  "Which professional organizations do you belong to?",
  "How did you smoke test the release?",
];

test.each(Object.entries(PROHIBITED).flatMap(([id, questions]) => questions.map((question) => [question, id])))(
  "%s is about %s",
  (question, id) => expect(findProhibitedTopic(question)?.id).toBe(id),
);

test.each(LAWFUL)("%s is allowed", (question) => expect(findProhibitedTopic(question)?.id).toBeUndefined());

test("every category is tested and is in a preset", () => {
  expect(CATEGORIES.map(({ id }) => id)).toEqual(Object.keys(PROHIBITED));
  for (const { presets } of CATEGORIES) expect(PRESETS).toEqual(expect.arrayContaining([presets[0]]));
});

test("only the given categories apply", () => {
  const korean = CATEGORIES.filter(({ presets }) => presets.includes("kr"));
  expect(findProhibitedTopic("What is your current salary?", korean)).toBeUndefined();
});

test("a work topic does not exempt the rest of a question", () => {
  expect(findProhibitedTopic("기혼 고객이 많은데, 본인은 결혼하셨나요?")?.id).toBe("marriage");
});

test("no core question is rejected", () => {
  const questions = [...standard.areas, ...ncs.areas]
    .flatMap((area) => area.questions)
    .flatMap(({ main, probes }) => [main.ko, main.en, ...probes.ko, ...probes.en]);
  expect(questions.filter((question) => findProhibitedTopic(question))).toEqual([]);
});
