import { expect, test } from "vitest";
import { createEssayView } from "#engines/essay/essay";
import { createMaskedRevision } from "#engines/masking/masker";
import { checkAgainstSource, checkClaim, checkFacts } from "./check-claim.ts";

const KO = "누리전자에서 팀원 세 명과 Python으로 비용 1,200만 원을 절감했습니다.";
const EN = "At Brightwell I cut hosting costs by 10M with two colleagues.";

test.each([
  [KO, "지원자는 누리전자에서 팀원 3명과 비용 1200만원을 절감했다.", []],
  [KO, "지원자는 누리전자에서 비용 2,100만 원을 절감했다.", ["number"]],
  [KO, "지원자는 한빛전자에서 Java로 팀원과 비용을 절감했다.", ["name"]],
  [KO, "지원자는 탁월한 실력으로 팀원과 비용을 절감했다.", ["evaluative-tone"]],
  [EN, "The applicant cut hosting costs by 10 million at BRIGHTWELL with 2 colleagues.", []],
  [EN, "The applicant cut hosting costs at Google.", ["name"]],
  [EN, "The applicant organised a charity marathon.", ["wording"]],
  [EN, "지원자는 호스팅 비용을 줄였다.", ["language", "wording"]],
])("%s → %s", (text, claim, kinds) => {
  const essay = createEssayView(
    createMaskedRevision({ name: "", role: "", answers: [{ question: "", text }] }),
    "masked",
  );
  expect(checkClaim(claim, essay.sentences, essay).map(({ kind }) => kind)).toEqual(kinds);
});

test("an employer named earlier in the answer applies to the cited sentence", () => {
  const text = "At Harlow I negotiated contracts. Then I joined Kestrel. I built fraud dashboards.";
  const essay = createEssayView(
    createMaskedRevision({ name: "", role: "", answers: [{ question: "", text }] }),
    "masked",
  );
  const cited = essay.sentences.filter(({ index }) => index !== 2);
  const refusals = checkClaim("The applicant built fraud dashboards at Harlow.", cited, essay);
  expect(refusals.map(({ kind }) => kind)).toEqual(["wrong-employer"]);
});

test.each([
  ["Can you give one or two examples, using the STAR method?", []],
  ["What are three things you would do in your first 90 days?", []],
  ["On a scale of 1 to 10, how hard was it? Which KPI did you watch?", []],
  ["가장 어려웠던 점 두 가지를 STAR 방식으로 말씀해 주시겠어요?", []],
  ["입사 후 5년 안에 이루고 싶은 것을 한두 가지 말씀해 주세요.", []],
  ["의견이 다른 두 사람을 어떤 방법으로 설득했나요? 어떤 환경에서 일할 때 힘들었나요?", []],
  ["팀원 다섯 명과 어떻게 일했나요?", ["number"]],
  ["How did you save 30% at Google?", ["number", "name"]],
])("a question's premises: %s", (question, kinds) => {
  expect(checkFacts(question, `${KO} ${EN}`).map(({ kind }) => kind)).toEqual(kinds);
});

test.each(["1,", "가", "A ", "하지 않 ", "We cut it. "])("a long source of %j is checked in time", (piece) => {
  const source = piece.repeat(100_000 / piece.length);
  expect(checkAgainstSource("The applicant cut it 3 times at Harlow.", source)).not.toEqual([]);
});
