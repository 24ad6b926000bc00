import type { Application } from "#engines/essay/revision";
import { readApplications } from "#lib/core/intake/read-applications";

// Invented applicants for tests.

export const ENGLISH = {
  id: "T-1",
  name: "Nora Quill",
  role: "Operations analyst",
  answers: [
    {
      question: "Describe a problem that you solved.",
      text: "[Late vans]\nOur depot sent out 40 vans each morning, and a quarter left late. I analysed three months of loading logs and traced the delay to one scanner. I proposed moving the scanner to the dock and trained the night shift. Late departures fell by 60% within a month. I will bring the same care to your depots.",
    },
    {
      question: "Tell us about working with others.",
      text: "The drivers and the planners disagreed about break times. I listened to both groups and drafted a shared rota with them. We tested the rota for two weeks before adopting it. Complaints from customers dropped afterwards. Reach Nora Quill at nora@example.com or 010-0000-1234.",
    },
  ],
};

export const KOREAN = {
  id: "T-2",
  name: "한가람",
  role: "물류",
  answers: [
    {
      question: "문제를 해결한 경험을 적어 주십시오.",
      text: "[늦는 배송]\n물류센터에서 매일 차량 40대 중 10대가 늦게 출발했습니다. 석 달 치 상차 기록을 분석해 원인이 스캐너 위치에 있음을 찾았습니다. 팀원들과 협력하여 🚚 동선을 바꾸자고 먼저 제안했습니다. 그 결과 지연 출발이 한 달 만에 60% 줄었습니다. 입사 후에도 현장을 살피겠습니다.",
    },
    { question: "입사 후 목표를 적어 주십시오.", text: "" },
  ],
};

/** Returns the Korean sample, with the first applicant's answers rotated by one question. */
export async function readSampleWithRotatedAnswers(): Promise<Application[]> {
  const rotateAnswers = ({ answers }: Application): Application["answers"] =>
    answers.map(({ question }, index) => ({ question, text: answers.at(index - 1)?.text ?? "" }));
  const applications = await readApplications("public/samples/invented-korean.csv");
  return applications.map((application, index) =>
    index ? application : { ...application, answers: rotateAnswers(application) },
  );
}
