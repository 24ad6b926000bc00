import { expect, test } from "vitest";
import { findDisclosure } from "./disclosures.ts";
import { findProhibitedTopic } from "./rules.ts";

test.each([
  "결혼 후 부산으로 옮겨 일을 이어 갔습니다.",
  "두 아이를 키우며 자격증을 땄습니다.",
  "서른두 살에 개발을 시작했습니다.",
  "저는 청각 장애가 있어 회의록을 꼼꼼히 씁니다.",
  "지원자는 우울증을 앓았으나 학업을 마쳤다.",
  "어머니께서 암으로 입원하셨습니다.",
  "교회 청년부에서 회계를 맡았습니다.",
  "노조 대의원으로 일했습니다.",
  "성소수자로서 겪은 일이 계기였습니다.",
  "열 살에 한국으로 귀화했습니다.",
  "공무원이신 아버지를 보며 자랐습니다.",
  "지원자의 부모님은 식당을 운영하신다.",
  "학자금 대출을 갚으려고 일했습니다.",
  "벌금형을 받은 뒤 달라졌습니다.",
  "허리 때문에 병역을 면제받았습니다.",
  "목포에서 태어나 자랐습니다.",
  "저는 키가 작아 늘 앞줄에 섰습니다.",
  "임신",
  "church",
  "I’m 42 years old and changing careers.",
  "As a single mother of two, I plan every hour.",
  "The applicant was diagnosed with epilepsy.",
  "They are a practising Muslim.",
  "My father is a surgeon.",
  "I have dyslexia.",
  "I was convicted at nineteen.",
  "They grew up in rural Ohio.",
])("%s is a disclosure", (text) => expect(text).toContain(findDisclosure(text) ?? "nothing found"));

test.each([
  "장애인 복지관에서 아이들을 가르쳤습니다.",
  "저는 장애가 있는 학생의 필기를 도왔습니다.",
  "부모님 세대 고객을 위해 글씨를 키웠습니다.",
  "제가 서버 장애를 복구했습니다.",
  "임신한 고객께 자리를 안내했습니다.",
  "육아 용품 매출을 분석했습니다.",
  "치매 어르신의 식사를 도왔습니다.",
  "군 복무 중 보급 업무를 맡았습니다.",
  "아버지는 늘 약속을 지키라고 하셨습니다.",
  "문제의 원인을 찾아내 고쳤습니다.",
  "I built a booking tool for people with disabilities.",
  "I taught children to read.",
  "Parents told us that their children loved it.",
  "They were disabled by a feature flag.",
  "I diagnosed the outage.",
  "I am 90% sure that the cache was at fault.",
  "I covered for a colleague on maternity leave.",
  "I have built cancer screening software.",
])("%s is not", (text) => expect(findDisclosure(text)).toBeUndefined());

test("the matched words are returned as written", () => {
  expect(findDisclosure("Last year, I’m Pregnant was hard to say.")).toBe("I’m Pregnant");
});

test.each(["가족 ", "나이가", "여자가 ", "현재 ", "1", " ", "a", "you have ", "my father ", "임신 고객 "])(
  "a long run of %j is processed without backtracking",
  (piece) => {
    const text = piece.repeat(100_000 / piece.length);
    const start = performance.now();
    findDisclosure(text);
    findProhibitedTopic(text);
    expect(performance.now() - start).toBeLessThan(2000);
  },
);
