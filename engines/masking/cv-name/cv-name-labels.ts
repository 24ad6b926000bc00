import { type CvLine, normalizeLabel } from "./cv-lines.ts";
import { MAX_CELL_LENGTH, type ParsedName, parseName } from "./parse-name.ts";

export interface LabelledName extends ParsedName {
  lineIndex: number;
  /** `Name` and `이름` also label projects and certificates. */
  hasGenericLabel: boolean;
  /** The name in the other scripts that the form asks for. */
  aliases: string[];
}

const SCRIPT = "한글|국문|한자|한문|漢字|영문|영어|korean|english|chinese";
const NAME_WORD = "성명|이름|성함|姓名|氏名|name|nom|nombre";
const NAME_LABEL = new RegExp(
  `^(?:(?:지원자|응시자|${SCRIPT}|full|legal|your|applicants?|candidates?){0,2}(?:${NAME_WORD}){1,2}(?:${SCRIPT}|infull|of(?:the)?(?:applicant|candidate)){0,3}|지원자명?|작성자|applicant|candidate|(?:한글|영문|한자)명)$`,
  "i",
);
const SCRIPT_LABEL = new RegExp(`^(?:${SCRIPT})$`, "i");
const SCRIPT_PREFIX = new RegExp(`(?<![\\p{L}])(?:${SCRIPT}|서명|인)(?![\\p{L}])`, "giu");
const GIVEN_LABEL = /^(?:(?:first|given|fore)names?|이름)$/i;
const SURNAME_LABEL = /^(?:(?:last|family|sur)names?|성)$/i;
const OTHER_LABEL =
  /^(?:생년월일|생일|성별|나이|연령|현?주소|연락처|전화(?:번호)?|휴대(?:폰|전화)|핸드폰|이메일|사진|국적|주민(?:등록)?번호|수험번호|(?:지원|희망|응시)(?:분야|직무|부문|구분)|소속|직[위업급]|dateofbirth|dob|gender|sex|age|address|(?:tele)?phone|mobile|email|nationality|position|title|photo)/i;
/** `성명 한가람`, with no colon or cell boundary. */
const INLINE_LABEL = /^[^\p{L}]{0,3}(성 *명|이 *름|지 ?원 ?자|(?:full )?name)(?: ?\([^()]{1,8}\))?\]? +(?=[^\s:：])/iu;

/** The cells of a line, with each `label: value` split in two. */
function splitFields({ cells }: CvLine): string[] {
  return cells.flatMap((cell) =>
    cell
      .slice(0, MAX_CELL_LENGTH)
      .replace(INLINE_LABEL, "$1:")
      .replace(
        / (?=(?:생년월일|성 ?별|나 ?이|연락처|이메일|주 ?소)(?![가-힣])|(?:date of birth|[\w-]+) ?[:：])/gi,
        (space, at) => (/[:：]/.test(cell.slice(0, at)) || INLINE_LABEL.test(cell) ? ":" : space),
      )
      .split(/[:：]/)
      .map((field) => field.trim()),
  );
}

const isLabel = (field: string): boolean =>
  [NAME_LABEL, SCRIPT_LABEL, GIVEN_LABEL, SURNAME_LABEL, OTHER_LABEL].some((label) =>
    label.test(normalizeLabel(field)),
  );

const parseValue = (field = ""): ParsedName | undefined =>
  isLabel(field) ? undefined : parseName(field.replace(SCRIPT_PREFIX, "|"), true);

/** The fields that can hold the value of the label at `column`: those to its right or, in a header row, the one below. */
function listValues(row: string[], column: number, below: string[]): string[] {
  const right = row.slice(column + 1, column + 8);
  const end = right.findIndex((field) => isLabel(field) && !SCRIPT_LABEL.test(normalizeLabel(field)));
  const values = right.slice(0, end < 0 ? undefined : end).filter((field) => field && !isLabel(field));
  const isHeaderRow = row.length > 2 && row.length === below.length && !row.some((field) => /[\d@]/.test(field));
  const hasLabelsOnly = row.every((field) => !field || isLabel(field));
  if (hasLabelsOnly) return [below[row.filter(Boolean).length === 1 ? 0 : column] ?? ""];
  const isValueBelow = isHeaderRow && !isLabel(below[column] ?? "") && parseValue(values[0])?.isDoubtful !== false;
  return isValueBelow ? [below[column] ?? ""] : values;
}

/** Every name that a label introduces, outside the sections that list other people. */
export function findLabelledNames(lines: CvLine[]): LabelledName[] {
  const names: LabelledName[] = [];
  const parts: { given?: string; surname?: string } = {};
  const rows = lines.map(splitFields);
  for (const [lineIndex, row] of rows.entries()) {
    if (lines[lineIndex]?.section === "others") continue;
    for (const [column, field] of row.slice(0, 20).entries()) {
      const label = normalizeLabel(field);
      const part = GIVEN_LABEL.test(label) ? "given" : SURNAME_LABEL.test(label) ? "surname" : undefined;
      if (!part && !NAME_LABEL.test(label) && !(SCRIPT_LABEL.test(label) && names.length === 0 && lineIndex < 6))
        continue;
      const values = listValues(row, column, rows[lineIndex + 1] ?? []);
      if (part) parts[part] ??= values[0];
      const isComplete = part && parts.given && parts.surname;
      const separator = /[가-힣]/.test(parts.surname ?? "") ? "" : undefined;
      const joined = separator === "" ? `${parts.surname}${parts.given}` : `${parts.given} ${parts.surname}`;
      if (!isComplete && part && !NAME_LABEL.test(label)) continue;
      const spellings = (isComplete ? [joined] : values).flatMap((value) => parseValue(value) ?? []);
      const main = spellings.find(({ name }) => /^[가-힣]/.test(name)) ?? spellings[0];
      // Without a name label, `영어 | 상급` is a language skill.
      if (!main || (SCRIPT_LABEL.test(label) && (main.isDoubtful || !/^한글|국문/.test(label)))) continue;
      const aliases = spellings.filter((spelling) => spelling !== main).map(({ name }) => name);
      names.push({ ...main, lineIndex, aliases, hasGenericLabel: /^(?:name|이름)$/i.test(label) });
    }
  }
  return names;
}
