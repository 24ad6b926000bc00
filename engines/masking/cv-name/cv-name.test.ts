import * as fc from "fast-check";
import { expect, test } from "vitest";
import { detectCvName, findCvName } from "./cv-name.ts";
import { isSameName } from "./name-match.ts";

const FAMILY = "가족사항\n관계 | 성명 | 연령 | 직업\n부 | 한성곤 | 61 | 교사\n모 | 오미숙 | 58 | 약사";
const SIDEBAR = "CONTACT\nSalt Lake, UT\n801-555-0188\nEMAIL\nSKILLS\nRoute Planning\nPower BI\nEDUCATION\nWeber Tech";
const REFERENCES = "References\nName: Omar Haddad\nDepot Manager\nomar.haddad@example.com";

test.each([
  ["이 력 서\n성 명 | 한 가 람 | 성별 | 여", "한가람"],
  ["사진 | 성명 | 한글 | 한가람 | 한자 | 韓佳藍 | 영문 | Garam Han", "한가람"],
  ["성 명 | (한자) 韓佳藍 | (한글) 한가람 | (영문) Grace Han", "한가람"],
  ["성명 | 한글 | 한자 | 영문\n | 한가람 | 韓佳藍 | Garam Han", "한가람"],
  ["성명(한글) | 성명(영문) | 생년월일\n한가람 | Garam Han | 1990.03.02", "한가람"],
  ["수험번호 | 성명 | 최종학력 | 비고\n12 | 한가람 | 학사 | 없음", "한가람"],
  ["영문 성명 | Grace Han\n한글 성명 | 한가람", "한가람"],
  ["성 | 명 | 한가람\n주 | 소 | 서울시", "한가람"],
  ["성 | 한 | 이름 | 가람", "한가람"],
  ["인적사항\n성명\n한가람\n생년월일\n1990.03.02", "한가람"],
  ["■ 성명 : 한가람 생년월일 : 1990.03.02", "한가람"],
  ["성명 한가람 성별 여", "한가람"],
  ["이름: 견미르", "견미르"],
  [`한가람\n${FAMILY}`, "한가람"],
  [`${FAMILY}\n인적사항\n성명 | 한가람`, "한가람"],
  ["한가람\n관계 | 부 | 성명 | 한성곤", "한가람"],
  ["경력\n물류 10년\n위 내용은 사실과 같습니다.\n지원자: 한가람 (인)", "한가람"],
  ["한가람 (Garam Han)\n백엔드 개발자", "한가람 (Garam Han)"],
  ["한가람 이력서", "한가람"],
  ["한가람의 이력서", "한가람"],
  ["남궁가람\n경력", "남궁가람"],
  ["2026년 3월 2일\n한가람 남, 1990 (35세)", "한가람"],
  ["안녕하세요, 백엔드 개발자 한가람입니다.", "한가람"],
  ["연락처\nhgr90@example.com\n기술\n정산\n한가람\n백엔드 개발자", "한가람"],
  ["Curriculum Vitae\n\nJane O'Neil | jane@example.com", "Jane O'Neil"],
  ["JANE DOE - Data Engineer", "JANE DOE"],
  ["Dr. Jane Doe, PhD\nExperience", "Jane Doe"],
  ["José de la Cruz\nExperience", "José de la Cruz"],
  ["Jane Doe jane@example.com 555-0100", "Jane Doe"],
  ["Profile\nTen years in logistics.\nName: Jane Doe", "Jane Doe"],
  ["Name: Doe, Jane", "Jane Doe"],
  ["First name: Jane\nLast name: Doe", "Jane Doe"],
  ["Name | Date of birth | Phone\nJane Doe | 2 March 1990 | 555-0100", "Jane Doe"],
  ["Last updated: 2 March 2026\nJane Doe\nExperience", "Jane Doe"],
  ["March 2026\nPage 1 of 2\nJane Doe", "Jane Doe"],
  ["Senior Data Analyst\nJane Doe\njd@example.com", "Jane Doe"],
  ["April Jones\nExperience\nPlanner | April 2020", "April Jones"],
  ["Boca Raton, FL\nJane Doe\nExperience", "Jane Doe"],
  ["성장을 멈추지 않는 마케터, 한가람입니다", "한가람"],
  ["한가람\n경력\n물류\n비상연락처 | 성명 | 한성곤", "한가람"],
  ["4. 가족 관계 (동거 여부 포함)\n성명 | 연령\n한성곤 | 61\n경력\n지원자 한가람 (인)", "한가람"],
  ["Jane Doe\nCertifications\nName | Issuer | Date\nLean Practitioner | Acme | 2020", "Jane Doe"],
  ["Jane Doe\nSummary\nPlanner\nReferences available from:\nName: Omar Haddad", "Jane Doe"],
  ["PERSONAL INFORMATION\nJane Doe\n48 Elm Lane", "Jane Doe"],
  ["jane doe\njane.doe@example.com", "jane doe"],
  ["Jane Doe Operations Analyst\njane.doe@example.com", "Jane Doe"],
  ["Jane Doe      Dayton, OH", "Jane Doe"],
  ["JANE\nDOE\nPlanner", "JANE DOE"],
  ["J A N E   D O E\nExperience", "JANE DOE"],
  ["J A N E D O E\njd90@example.com", "JANE DOE"],
  ["Jane Fleming\njane.fleming@example.com", "Jane Fleming"],
  ["Oakhollow Dairy\nJane Doe\nlinkedin.com/in/jane-doe", "Jane Doe"],
  [`Jane Doe\nExperience\nPlanner\n${REFERENCES}`, "Jane Doe"],
  ["Jane Doe\nProjects\nName: Route Finder", "Jane Doe"],
  [`${SIDEBAR.replace("EMAIL", "jdoe@example.com")}\nJane Doe\nEXPERIENCE`, "Jane Doe"],
  [`${SIDEBAR.replace("EMAIL", "jd@example.com")} | Jane Doe\nOperations Analyst`, "Jane Doe"],
  [`${SIDEBAR.replace("EMAIL", "jane.doe@example.com")}\n${REFERENCES}\nJane Doe\nPlanner`, "Jane Doe"],
])("is certain of the name in %j", (cv, name) => expect(detectCvName(cv)).toMatchObject({ name, isCertain: true }));

test.each([
  "경력기술서\n물류 운영 10년",
  "Work Experience\nProduct Manager",
  "Ten years in logistics.",
  "성명 |  | 성별 | 여",
  FAMILY,
  `Experience\nPlanner\n${REFERENCES}`,
])("finds no name in %j", (cv) => expect(findCvName(cv)).toBe(""));

test.each([
  [`${SIDEBAR}\nJane Doe\nOperations Analyst`, "Jane Doe"],
  ["J A N E D O E\nExperience", "JANEDOE"],
  ["Oakhollow Dairy\nExperience\nPlanner\nContact\njane.doe@example.com", "Oakhollow Dairy"],
  ["Oakhollow Dairy\nJane Doe\nPlanner", "Jane Doe"],
])("is uncertain of the name in %j", (cv, candidate) =>
  expect(detectCvName(cv)).toMatchObject({ isCertain: false, candidates: expect.arrayContaining([candidate]) }),
);

test("a name and job title above a heading rank before an employer and job title", () =>
  expect(findCvName("Skills\nSQL\nWeber Tech\nPlanner\nIda Voss\nOperations Analyst\nExperience")).toBe("Ida Voss"));

test("the name in the file name decides between candidates", () =>
  expect(detectCvName(`${SIDEBAR}\nJane Doe\nOperations Analyst`, "Doe Jane")).toMatchObject({
    name: "Jane Doe",
    isCertain: true,
  }));

test("a form's other scripts are aliases", () =>
  expect(detectCvName("성명 | 한글 | 한가람 | 한자 | 韓佳藍 | 영문 | Grace Han").aliases).toEqual([
    "韓佳藍",
    "Grace Han",
  ]));

test.each([
  ["한가람", "한 가람"],
  ["한가람", "Garam Han"],
  ["이서연", "LEE, Seo-Yeon"],
  ["박지훈", "Jihoon Park"],
  ["최영수", "Daniel Youngsoo Choi"],
  ["정우성", "Chung Woo Sung"],
  ["한가람 (Grace Han)", "Grace Han"],
  ["Jane Doe", "DOE, JANE"],
  ["Jane Doe", "Jane M. Doe"],
  ["José García", "Jose Garcia Lopez"],
  ["Jane Doe", "J A N E D O E"],
])("%s is %s", (first, second) => expect([isSameName(first, second), isSameName(second, first)]).toEqual([true, true]));

test.each([
  ["한가람", "한보람"],
  ["한가람", "Boram Han"],
  ["김서연", "Seoyeon Park"],
  ["Jane Doe", "John Doe"],
  ["Jane Doe", "Jane Roe"],
  ["Jane Doe", ""],
])("%s is not %s", (first, second) => expect(isSameName(first, second)).toBe(false));

test("any text gives a name that is its first candidate, or none", () => {
  const token = fc.constantFrom(
    "성명",
    "Name:",
    " | ",
    "\n",
    " ",
    "한가람",
    "Jane",
    "Doe",
    "(",
    "a@b.c",
    "李",
    "\\",
    "*",
  );
  fc.assert(
    fc.property(fc.array(fc.oneof(token, fc.string({ unit: "binary" })), { maxLength: 30 }), (tokens) => {
      const { name, candidates } = detectCvName(tokens.join(""), tokens[0]);
      expect(name).toBe(candidates[0] ?? "");
    }),
    { seed: 1, numRuns: 300 },
  );
});
