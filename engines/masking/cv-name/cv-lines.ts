import { isCvHeading } from "#engines/essay/cv-headings";
import { MAX_CELL_LENGTH } from "./parse-name.ts";

export interface CvLine {
  text: string;
  cells: string[];
  /** `opening` precedes every section. `others` lists relatives or referees, and `list` things that have names. */
  section: "opening" | "personal" | "others" | "list" | "body";
  isHeading: boolean;
}

const OTHERS_HEADING =
  /^(?:(?:professional|personal|character|work)?(?:references?|referees?)|emergencycontacts?|nextofkin|family(?:details|members|background|information)?|가족(?:사항|관계|정보)?|추천인|보호자|비상연락[처망]|신원보증인)(?:available.*|on.*|upon.*|정보|사항|동거.*|및.*)?$/i;
/** Inside a table row, such a label applies to that row only. */
const EMERGENCY_CONTACT = /^(?:emergency|비상연락|보호자)/i;
const LIST_HEADING =
  /project|certif|licen|education|training|award|publication|experience|프로젝트|자격|학력|교육|수상|논문|경력/i;
const PERSONAL_HEADING = /contact|personal|인적|연락처|기본정보|개인정보/i;
const DOCUMENT_TITLE = /^(?:curriculumvitae|cv|r[eé]sum[eé]|이력서|경력기술서|자기소개서|및|and|(?:입사)?지원서)*$/i;
/** Inside a table row, such a label marks the row's name as another person's. */
const RELATION =
  /^(?:(?:가족|본인과의)?관계|relation(?:ship)?|[부모형제매자처]|아버지|어머니|[부모]친|배우자|자녀|동생|누나|언니|오빠|father|mother|spouse|지도교수|supervisor)$/i;

/** Letters only, so that a letter-spaced label reads as any other. */
export const normalizeLabel = (cell: string): string =>
  cell.length > MAX_CELL_LENGTH ? "" : cell.replace(/[^\p{L}]/gu, "");

const classifyHeading = (label: string): CvLine["section"] =>
  PERSONAL_HEADING.test(label) ? "personal" : LIST_HEADING.test(label) ? "list" : "body";

/** The non-blank lines, each with its cells and the section that it belongs to. */
export function readCvLines(cv: string): CvLine[] {
  let section: CvLine["section"] = "opening";
  return cv.split("\n").flatMap((raw): CvLine[] => {
    const text = raw.trim();
    if (!text) return [];
    // A label that is spread across its cell is sometimes read as two cells.
    const cells = text
      .replace(/(?<![가-힣])(?:성 \| 명|이 \| 름)(?![가-힣])/, "성명")
      .split(/[|\t]/)
      .map((cell) => cell.trim());
    const [first = ""] = cells;
    const label = normalizeLabel(first);
    const isTitle = DOCUMENT_TITLE.test(label);
    const isOthers = OTHERS_HEADING.test(label);
    const opensSection = isOthers || (!isTitle && isCvHeading(first));
    // `연락처 | 010-…` is a field of the current section.
    const isField = cells.length > 1 && (PERSONAL_HEADING.test(label) || EMERGENCY_CONTACT.test(label));
    if (opensSection && !isField) section = isOthers ? "others" : classifyHeading(label);
    const namesRelation = isOthers || (cells.length > 1 && cells.some((cell) => RELATION.test(normalizeLabel(cell))));
    const isHeading = cells.length === 1 && (opensSection || (isTitle && label !== ""));
    return [{ text, cells, section: namesRelation ? "others" : section, isHeading }];
  });
}
