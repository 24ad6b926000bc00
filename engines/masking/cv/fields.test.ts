import { expect, test } from "vitest";
import { markMasks } from "#testing/masking";

test.each([
  "생년월일: ⟦1990년 3월 2일⟧",
  "성 별 | ⟦여⟧ | 나이 | ⟦34⟧",
  "• 주소 ⟦서울시 마포구 월드컵로 12⟧",
  "결혼 여부\t⟦기혼⟧\nSQL",
  "현주소\n⟦경기도 성남시 분당구⟧\nSQL",
  "성별 | 생년월일 | 연락처\n⟦여⟧ | ⟦900302⟧ | ⟦없음⟧\nSQL",
  "지원 분야 물류 생년월일 ⟦1990.03.02⟧",
  "⟦남⟧, ⟦1990⟧ (⟦34세⟧)",
  "Date of Birth: ⟦2 March 1990⟧ | Marital status: ⟦Married⟧",
  "Home address: ⟦12 Elm Street, Leeds⟧\nAge ⟦34⟧\nGender: ⟦F⟧",
  "⟦Garam Han⟧\n⟦Portland, OR⟧\nExperience\n⟦Garam⟧ led the team in Portland, OR",
  "성 명 | (한글) ⟦문하린⟧ | (한자) ⟦文河潾⟧ | (영문) ⟦Helen Moon⟧",
  "성 명 | ⟦문하린⟧ | 성 별 |\n경력 | 누리물산 3년 | 직위 | 대리",
  "병역 | 군필 | 보훈 | ⟦국가유공자 자녀⟧",
  "⟦Maren Oak⟧\n⟦Calle Mayor 14, 3B\n28013 Madrid⟧\nPublications\n⟦Oak, M.⟧ (2022). Joins.",
  "Skills\nSQL\nPersonal\n⟦Married⟧, ⟦two children⟧, ⟦Irish citizen⟧",
  "병역 | 해당없음 | 장애 | ⟦청각장애 4급⟧",
  "⟦문하린⟧\n가족사항\n관계 | 성명 | 연령 | 직업\n⟦부⟧ | ⟦문성호⟧ | ⟦61⟧ | ⟦세무사⟧\n⟦모⟧ | ⟦탁미경⟧ | ⟦58⟧ | ⟦약사⟧\n경력\n2019 | 누리물산 | 대리 | 구매",
  "학력\n2010 | ⟦한빛대학교⟧ | 경영학\n경력\n2015 | 누리대학교 | 행정팀\n수상\n논문상 ⟦한빛대⟧",
  "⟦Maren Oak⟧\n⟦Flat 2, Shanti Towers, Pune 411001⟧\nMarital Status - ⟦Single⟧\nNationality ⟦Indian⟧",
  "⟦문하린⟧\n🏠 ⟦경기 수원시 영통구⟧",
  "ACADEMIC QUALIFICATIONS\nMaster in Management, ⟦HEC Paris⟧, 2020\nBA, Economics, ⟦Alder College⟧, ⟦Leeds⟧",
  "경력\n- 이메일: 대량 발송 시스템 개발",
  "관계 | 성명 | 직업\n⟦부⟧ | ⟦문성호⟧ | ⟦세무사⟧\n\n2019.03 ~ 현재 | 누리물산 | 구매",
  "사진 | 성명 | ⟦문하린⟧\n| 종교 | 국적\n| ⟦불교⟧ | ⟦대한민국⟧",
  "주소 검색 기능 개발",
  "연령 인증 모듈 구축, 만 19세 이상 고객 대상",
  "프로젝트 이름: 재고 예측",
  "IP address: allocation for 40 sites",
  "경력\n장애 대응 30건\n장애\n복구 절차 수립",
  "Certifications\nName | Issuer | Year\nForklift licence | OSHA | 2021",
  "Senior Software Engineer\nSoftware for banks",
])("%j", (cv) => expect(markMasks({ cv })).toEqual([cv]));

test("what a CV states is masked in the essays too", () => {
  const [essay, cv] = [
    "⟦Northmoor⟧ taught me, and ⟦Maren⟧ learned.",
    "⟦Maren Oak⟧\nEducation\nBA, ⟦University of Northmoor⟧",
  ];
  expect(markMasks({ essays: [essay], cv })).toEqual([essay, cv]);
});

test("a cycle that is not blind shows the school, and still masks the birth date", () => {
  const cv = "생년월일: ⟦1990.03.02⟧\n학력\n2010 | 한빛대학교 | 경영학";
  expect(markMasks({ cv, blind: false })).toEqual([cv]);
});
