import { XmlElement, XmlText } from "@rgrove/parse-xml";
import { UserError } from "#lib/platform/errors/user-error";
import type { DocumentText } from "../document-text.ts";
import { type Cell, formatRow } from "../table-row.ts";
import { WHITE } from "../visibility.ts";
import { type Parts, selectParts } from "./read-package.ts";
import { type Background, formatParagraph, isIllegible, parseColor, TextCollector } from "./text-collector.ts";
import { findElements, getAttribute, getChild, getChildren, getName, indexElements, parseRoot } from "./xml.ts";

interface Context {
  /** The formats that `Contents/header.xml` defines, by id. */
  formats: Record<"charPr" | "paraPr" | "borderFill", Map<string | undefined, XmlElement>>;
  collector: TextCollector;
  background: Background;
  /** A tracked deletion is a pair of marks, which may be in different runs. */
  tracking: { isDeleted: boolean };
}

export const HWPX_SECTION = /^Contents\/section\d+\.xml$/;
const CHARACTERS: Record<string, string> = { tab: "\t", lineBreak: "\n", nbSpace: " ", fwSpace: " ", hyphen: "-" };
/** Comments, memos, and the second copy of an object for older programs. */
const SKIPPED = ["hiddenComment", "fieldBegin", "default"];
/** 150 pt in HWP units. A smaller object is a photo or an icon, and no background. */
const MIN_BACKDROP_EXTENT = 15_000;

export function readHwpx(parts: Parts): DocumentText {
  if (parts.get("META-INF/manifest.xml")?.includes("encryption-data")) throw new UserError("documentHwpLocked");
  const [header] = selectParts(parts, /^Contents\/header\.xml$/).map(parseRoot);
  const indexFormats = (name: string) => indexElements(findElements(header, name), "id");
  const context: Context = {
    formats: { charPr: indexFormats("charPr"), paraPr: indexFormats("paraPr"), borderFill: indexFormats("borderFill") },
    collector: new TextCollector(),
    background: WHITE,
    tracking: { isDeleted: false },
  };
  const lines = selectParts(parts, HWPX_SECTION)
    .map(parseRoot)
    .flatMap((section) => {
      const page = applyBorderFill(findElements(section, "pageBorderFill")[0], context);
      return readParagraphs(section, { ...page, background: hasBackdrop(section) ? undefined : page.background });
    });
  return context.collector.buildResult(lines);
}

/** Whether a large picture or filled shape floats where text could be on top of it. */
function hasBackdrop(section: XmlElement): boolean {
  return findElements(section, "pic", "rect", "container", "polygon", "ellipse").some(
    (object) =>
      getAttribute(object, "textWrap") === "BEHIND_TEXT" &&
      ["width", "height"].some((axis) => Number(getAttribute(getChild(object, "sz"), axis)) >= MIN_BACKDROP_EXTENT),
  );
}

function applyFill(owner: XmlElement | undefined, context: Context): Context {
  const brush = getChild(owner, "fillBrush");
  if (getChild(brush, "gradation") || getChild(brush, "imgBrush")) return { ...context, background: undefined };
  const color = parseColor(getAttribute(getChild(brush, "winBrush"), "faceColor"));
  return color === undefined ? context : { ...context, background: color };
}

function applyBorderFill(element: XmlElement | undefined, context: Context): Context {
  return applyFill(context.formats.borderFill.get(getAttribute(element, "borderFillIDRef")), context);
}

function readParagraphs(list: XmlElement | undefined, context: Context): string[] {
  return getChildren(list, "p").flatMap((paragraph) => readParagraph(paragraph, context));
}

function readParagraph(paragraph: XmlElement, outer: Context): string[] {
  const format = outer.formats.paraPr.get(getAttribute(paragraph, "paraPrIDRef"));
  const context = applyBorderFill(getChild(format, "border"), outer);
  let text = "";
  const objects: XmlElement[] = [];
  let isAfterObject = false;
  for (const run of getChildren(paragraph, "run"))
    for (const child of getChildren(run)) {
      if (getName(child) === "t") {
        isAfterObject ||= !text.trim() && objects.some((object) => getName(object) === "tbl");
        text += context.collector.filterRun(readCharacters(child, context), isHiddenRun(run, context));
      } else if (getChild(child, "footNote") || getChild(child, "endNote"))
        text += ` (${readObject(child, outer).join(" ").trim()})`;
      else objects.push(child);
    }
  context.collector.endParagraph();
  const objectLines = objects.flatMap((object) => readObject(object, outer));
  if (objectLines.length && !text.trim()) return objectLines;
  const lines = formatParagraph(
    text,
    /^(?:BULLET|NUMBER)$/.test(getAttribute(getChild(format, "heading"), "type") ?? ""),
  );
  return isAfterObject ? [...objectLines, ...lines] : [...lines, ...objectLines];
}

function readCharacters(text: XmlElement, { tracking }: Context): string {
  const characters = text.children.map((node) => {
    const name = node instanceof XmlElement ? getName(node) : "";
    if (name === "deleteBegin" || name === "deleteEnd") tracking.isDeleted = name === "deleteBegin";
    if (tracking.isDeleted) return "";
    // Hancom's private characters are bullets and icons.
    return node instanceof XmlText ? node.text.replace(/\p{Co}/gu, "") : (CHARACTERS[name] ?? "");
  });
  return characters.join("");
}

function isHiddenRun(run: XmlElement, context: Context): boolean {
  const format = context.formats.charPr.get(getAttribute(run, "charPrIDRef"));
  const shade = parseColor(getAttribute(format, "shadeColor"));
  const { background } = applyBorderFill(format, context);
  const fontSize = Number(getAttribute(format, "height") ?? 1000) / 100;
  // Some writers store "no shade" as white or as black.
  return isIllegible(
    fontSize,
    parseColor(getAttribute(format, "textColor")),
    shade && shade !== WHITE ? shade : background,
  );
}

/** A table, a shape with its text box, or a control such as a header. */
function readObject(object: XmlElement, context: Context): string[] {
  const name = getName(object);
  const { collector } = context;
  if (SKIPPED.includes(name)) return [];
  if (name === "subList") return readParagraphs(object, context);
  if (name === "tbl")
    return [...readParagraphs(getChild(object, "caption", "subList"), context), ...readTable(object, context)];
  if (name === "checkBtn" || name === "radioBtn")
    return [`${getAttribute(object, "value") === "CHECKED" ? "☑" : "☐"} ${getAttribute(object, "caption") ?? ""}`];
  if (name === "pic") collector.hasPicture = true;
  if (name === "header" || name === "footer") {
    const paragraphs = getChildren(getChild(object, "subList"), "p").filter((p) => !findElements(p, "autoNum").length);
    for (const line of paragraphs.flatMap((p) => readParagraph(p, context))) collector[`${name}s`].add(line);
    return [];
  }
  // The shapes of a group overlap, so one may be the background of another.
  const inner = name === "container" ? { ...context, background: undefined } : applyFill(object, context);
  return getChildren(object).flatMap((child) => readObject(child, inner));
}

function readTable(table: XmlElement, outer: Context): string[] {
  // A zone fills a range of cells, which is not resolved here.
  const isZoned = findElements(getChild(table, "cellzoneList"), "cellzone").some(
    (zone) => applyBorderFill(zone, outer).background !== outer.background,
  );
  const context = isZoned ? { ...outer, background: undefined } : applyBorderFill(table, outer);
  /** By column: the index of the first row below the cell that starts there. */
  const spanEnds = new Map<number, number>();
  return getChildren(table, "tr").flatMap((row, rowIndex) => {
    const cells: [number, Cell][] = [];
    for (const [column, end] of spanEnds) {
      if (end > rowIndex) cells.push([column, []]);
      else spanEnds.delete(column);
    }
    for (const cell of getChildren(row, "tc")) {
      const column = Number(getAttribute(getChild(cell, "cellAddr"), "colAddr") ?? cells.length);
      spanEnds.set(column, rowIndex + Number(getAttribute(getChild(cell, "cellSpan"), "rowSpan") ?? 1));
      cells.push([column, readParagraphs(getChild(cell, "subList"), applyBorderFill(cell, context))]);
    }
    return formatRow(cells.sort(([a], [b]) => a - b).map(([, lines]) => lines));
  });
}
