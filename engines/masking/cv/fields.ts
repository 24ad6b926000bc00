import { type Detection, moveSpan, toDetections } from "../detection.ts";
import { KOREAN_DATE } from "../detectors/ages.ts";
import { KOREAN_PLACE } from "../detectors/places.ts";
import { findCaptures } from "../pattern.ts";
import { findEducation } from "./education.ts";
import { findFamilyRows } from "./family-rows.ts";
import { findHeaderAddresses } from "./header-address.ts";
import { IS_NAME_LABEL, IS_OTHER_LABEL, IS_PERSONAL_LABEL, IS_SCHOOL_LABEL, PERSONAL_LABEL } from "./labels.ts";
import { type Cell, type Row, splitRows } from "./rows.ts";

const { raw } = String;
const CELL_START = raw`(?<=^[^\p{L}\n]{0,4}|\| |\t)`;
const VALUE = raw`([^|•\n]*[^|•\s])`;

/** Personal details whose label is in the same cell, or that need none. */
const INLINE_PATTERNS = [
  // After another word, as in "IP address:" or "프로젝트 이름:", a label is for something else.
  raw`(?:${CELL_START}|(?<=[,;/·•\d)] | {2}))${PERSONAL_LABEL}(?:[ \t]*:[ \t]*| - )(?![ \t])${VALUE}`,
  raw`${CELL_START}(?:nationality|religion|marital status|gender|국적|종교) (\p{L}{1,14})(?=$| [|•·])`,
  raw`${CELL_START}${PERSONAL_LABEL}\]? {2,}(?! |${PERSONAL_LABEL} *(?:\||$| {2}))${VALUE}`,
  // With only a space after the label, the value must look like one: "주소 검색 기능 개발" is work.
  // Cells with little padding run together, so the plainest labels count anywhere in a line.
  raw`(?:${CELL_START}${PERSONAL_LABEL}|(?<= )(?:생년월일|성 ?별|나 ?이|현?주 ?소|결혼 ?여부|date of birth))(?<!장애|전화|키|phone|mail)\]? (?=(?:on |in )?\d|[남여](?:성|자)?(?![가-힣])|[기미]혼|(?:fe)?male\b|married|single$|[가-힣]{2,7}[시도군구] |${KOREAN_PLACE} |\p{L}{3,9} \d\d?, \d{4})${VALUE}`,
  raw`(?<=^|[(|,/·] ?)([남여][성자]?|[기미]혼|\d\d ?세|(?:fe)?male|married(?: with \w{1,5} (?:child|kid)\w*)?|(?:\d|one|two|three|four) (?:child|children|kids)|\p{L}{2,14} citizen|\d\d years old|(?:he/him|she/her|they/them)(?:/\w+)?)(?= ?(?:[)|,/·(]|$))`,
  raw`(?<![\d.])((?:${KOREAN_DATE}|(?:19|20)\d\d)) ?(?=\((?:만 ?)?\d\d ?세)`,
  raw`((?:청각|시각|지체|언어|지적|뇌병변|정신|신장|자폐성) ?장애 ?(?:\d급|\(?[경중]증\)?))`,
].map((source) => new RegExp(source, "dgimu"));
const TAGGED_NAME =
  /(?:[([](?:한글|한자|한문|영문|국문)[)\]]:?|(?:한글|한자|영문)(?: ?(?:성명|이름|명))? ?:) ?([^|\n([]*[^|\s([])/dg;
/** Outside the header these label a piece of work, as in "이메일: 대량 발송 시스템 개발". A real one has a detector. */
const WORK_LABEL = /^\W{0,3}(?:이메일|전화|연락처|주소|연령|장애|키|이름|address|phone|e-?mail|name|age)[ :]/i;

const isLabel = ({ text }: Cell): boolean => IS_PERSONAL_LABEL.test(text) || IS_OTHER_LABEL.test(text);
const isHeaderRow = ({ cells }: Row): boolean => {
  // A cell that is merged down the table is empty below its first row.
  const filled = cells.filter(({ text }, index) => text || index > 0);
  return filled.length > 1 && filled.every(({ text }) => text) && filled.filter(isLabel).length * 3 > filled.length * 2;
};

/** Each labelled cell, with its label: the cell to its left, the header above it, or a label on the line above. */
function findLabelledCells(rows: Row[], familyRows: Set<Row>): { label: string; cell: Cell; row: Row }[] {
  let header: Row | undefined;
  return rows.flatMap((row, rowIndex) => {
    const { cells } = row;
    const previous = rows[rowIndex - 1];
    if (isHeaderRow(row)) header = row;
    else if (header?.cells.length !== cells.length || isLabel(cells[0] as Cell) || familyRows.has(row))
      header = undefined;
    if (row === header || row.isHeading || familyRows.has(row)) return [];
    return cells.flatMap((cell, index) => {
      const isUnderLabel =
        index === 0 && previous?.cells.length === 1 && !previous.isHeading && row.section === "header";
      // A label that is spread across its cell can be read as one cell for each syllable.
      const left = cells.slice(cells[index - 1]?.text.length === 1 ? Math.max(0, index - 2) : index - 1, index);
      const label =
        header?.cells[index]?.text ?? (isUnderLabel ? previous.text : left.map(({ text }) => text).join(""));
      return cell.text && !isLabel(cell) ? { label, cell, row } : [];
    });
  });
}

/** Finds the details that only CVs contain: labelled personal details, relatives, schools and the home town. */
export function findCvFields(text: string): Detection[] {
  const rows = splitRows(text);
  const familyRows = findFamilyRows(rows);
  const detections: Detection[] = [];
  for (const { label, cell, row } of findLabelledCells(rows, familyRows)) {
    // Further down, "Name" heads a column of certificates or projects, and 영문 is a language.
    if (IS_NAME_LABEL.test(label)) {
      if (row.section === "header" && !cell.text.includes("(")) detections.push({ kind: "name", span: cell.span });
    } else if (IS_PERSONAL_LABEL.test(label)) detections.push({ kind: "field", span: cell.span });
    else if (IS_SCHOOL_LABEL.test(label) && row.section !== "work")
      detections.push({ kind: /^소/.test(label) ? "region" : "school", span: cell.span });
  }
  for (const row of rows) {
    if (familyRows.has(row)) detections.push(...row.cells.map(({ span }): Detection => ({ kind: "field", span })));
    detections.push(...findInRow(row).map(({ kind, span }) => ({ kind, span: moveSpan(span, row.span[0]) })));
  }
  return detections;
}

function findInRow(row: Row): Detection[] {
  const { text, section } = row;
  const isWork = section !== "header" && WORK_LABEL.test(text);
  const detections = [
    ...toDetections("field", isWork ? [] : findCaptures(text, INLINE_PATTERNS)),
    ...findEducation(row),
  ];
  if (section !== "header") return detections;
  return [...detections, ...toDetections("name", findCaptures(text, [TAGGED_NAME])), ...findHeaderAddresses(text)];
}
