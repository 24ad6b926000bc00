const KOREAN =
  /^(?:(?:주요|보유|핵심|상세|기본|개인|기타)?(?:이력서|경력기술서|자기소개서?|소개|요약|인적|정보|연락처|학력|경력|경험|프로젝트|업무|담당업무|성과|기술|기술스택|스킬|역량|자격증?|면허|어학|외국어|수상|교육|활동|대외활동|병역|가족|논문|특허|포트폴리오|기타)(?:사항|내역|관계|능력|이수|및)?)+$/;
const ENGLISH =
  /^(?:(?:curriculumvitae|cv|r[eé]sum[eé]|professional|work|technical|key|core|personal|relevant|selected|career|employment|summary|profile|objective|aboutme|contact|details|information|experience|history|education|training|skills|competencies|projects|certifications?|certificates|licen[cs]es|languages|awards|honou?rs|achievements|publications|interests|references|volunteering|and))+$/i;

/** Whether `line` is a standard section title. Other short lines in a CV are usually content, such as a skill or a job title. */
export function isCvHeading(line: string): boolean {
  const letters = line.replace(/^\W?\d{1,2}[.)]/, "").replace(/[^\p{L}\d]/gu, "");
  return line.length <= 40 && (!letters || KOREAN.test(letters) || ENGLISH.test(letters));
}
