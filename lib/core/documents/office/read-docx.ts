import type { XmlElement } from "@rgrove/parse-xml";
import { UserError } from "#lib/platform/errors/user-error";
import type { DocumentText } from "../document-text.ts";
import { formatRow } from "../table-row.ts";
import {
  applyShading,
  applyShapeFill,
  DocxStyles,
  findPageBackgrounds,
  findProperty,
  getValue,
  isEnabled,
} from "./docx-styles.ts";
import { type Parts, selectParts } from "./read-package.ts";
import { type Background, formatParagraph, TextCollector } from "./text-collector.ts";
import { findElements, getAttribute, getChild, getChildren, getName, indexElements, parseRoot } from "./xml.ts";

interface Context {
  styles: DocxStyles;
  collector: TextCollector;
  /** By the name of the element that refers to them, then by id. */
  notes: Record<string, Map<string | undefined, XmlElement>>;
  background: Background;
  textBoxBackground: Background;
  skipsPageNumbers: boolean;
}

export const DOCX_BODY = /^word\/document\d*\.xml$/;
/** Tracked deletions, phonetic guides, and the second copy of a text box for older programs. */
const SKIPPED = ["del", "moveFrom", "rt", "Fallback"];
const CHARACTERS: Record<string, string> = { tab: "\t", ptab: "\t", br: "\n", cr: "\n", noBreakHyphen: "-" };
/** Wingdings and Symbol codes. The others are icons. */
const SYMBOLS: Record<string, string> = { FE: "☑", "52": "☑", A8: "☐", "6F": "☐", A3: "☐", B7: "•", E0: "→" };

export function readDocx(parts: Parts): DocumentText {
  const parseParts = (pattern: RegExp): XmlElement[] => selectParts(parts, pattern).map(parseRoot);
  const indexNotes = (pattern: RegExp) => indexElements(getChildren(parseParts(pattern)[0]), "id");
  const document = parseParts(DOCX_BODY)[0] as XmlElement;
  const [headers, footers] = [parseParts(/^word\/header\d*\.xml$/), parseParts(/^word\/footer\d*\.xml$/)];
  const backgrounds = findPageBackgrounds([document, ...headers, ...footers]);
  const collector = new TextCollector();
  const context: Context = {
    styles: new DocxStyles(parseParts(/^word\/styles\d*\.xml$/)[0]),
    collector,
    notes: {
      footnoteReference: indexNotes(/^word\/footnotes\.xml$/),
      endnoteReference: indexNotes(/^word\/endnotes\.xml$/),
    },
    background: backgrounds.body,
    textBoxBackground: backgrounds.textBox,
    skipsPageNumbers: false,
  };
  const readMargin = (root: XmlElement): string[] => readBlocks(root, { ...context, skipsPageNumbers: true });
  for (const line of headers.flatMap(readMargin)) collector.headers.add(line);
  for (const line of footers.flatMap(readMargin)) collector.footers.add(line);
  return collector.buildResult(readBlocks(document, context));
}

function findContent(parent: XmlElement | undefined, ...names: string[]): XmlElement[] {
  return findElements(parent, ...names, ...SKIPPED).filter((element) => names.includes(getName(element)));
}

function readBlocks(parent: XmlElement | undefined, context: Context): string[] {
  return findContent(parent, "p", "tbl", "altChunk").flatMap((block) => {
    // A web page or another document, embedded whole.
    if (getName(block) === "altChunk") throw new UserError("documentGarbled");
    return getName(block) === "p" ? readParagraph(block, context) : readTable(block, context);
  });
}

function readTable(table: XmlElement, context: Context): string[] {
  const tableBackground = context.styles.getTableBackground(table, context.background);
  const readCell = (cell: XmlElement): string[] =>
    readBlocks(cell, { ...context, background: applyShading(getChild(cell, "tcPr", "shd"), tableBackground) });
  return findContent(table, "tr")
    .filter((row) => !getChild(row, "trPr", "del"))
    .flatMap((row) => formatRow(findContent(row, "tc").map(readCell)));
}

function readParagraph(paragraph: XmlElement, context: Context): string[] {
  const { styles, collector } = context;
  const paragraphStyles = styles.getParagraphStyles(paragraph);
  const sources = [paragraph, ...paragraphStyles];
  const background = applyShading(findProperty(sources, "pPr", "shd"), context.background);
  const runs = findContent(paragraph, "r");
  const text = runs
    .map((run) => {
      const children = getChildren(run);
      const content = children.map(readCharacters).join("");
      const visible = collector.filterRun(content, styles.isHiddenRun(run, paragraphStyles, background));
      return visible + children.map((child) => readNote(child, context)).join("");
    })
    .join("");
  collector.endParagraph();
  const textBoxes = runs.flatMap((run) => readDrawings(run, { ...context, background: context.textBoxBackground }));
  if (context.skipsPageNumbers && hasPageField(paragraph)) return textBoxes;
  const isListItem = Number(getValue(findProperty(sources, "pPr", "numPr", "numId"))) > 0;
  return text.trim() || !textBoxes.length ? [...formatParagraph(text, isListItem), ...textBoxes] : textBoxes;
}

function readCharacters(element: XmlElement): string {
  const name = getName(element);
  if (name === "t") return element.text.replace(/[\r\n]+/g, " ");
  if (name === "sym") return SYMBOLS[getAttribute(element, "char")?.slice(-2).toUpperCase() ?? ""] ?? "";
  if (name === "ruby") return findContent(element, "t").map(readCharacters).join("");
  const checkBox = getChild(element, "ffData", "checkBox");
  if (checkBox) return isEnabled(getChild(checkBox, "checked") ?? getChild(checkBox, "default")) ? "☑" : "☐";
  return CHARACTERS[name] ?? "";
}

function readNote(reference: XmlElement, context: Context): string {
  const note = context.notes[getName(reference)]?.get(getAttribute(reference, "id"));
  if (!note) return "";
  const lines = readBlocks(note, { ...context, notes: {} });
  return ` (${lines.join(" ").trim()})`;
}

function readDrawings(parent: XmlElement, context: Context): string[] {
  return findContent(parent, "wsp", "shape", "rect", "roundrect", "oval", "blip").flatMap((shape) => {
    if (getName(shape) === "blip" || getChild(shape, "imagedata")) context.collector.hasPicture = true;
    const background = applyShapeFill(shape, context.background);
    return findContent(shape, "txbxContent").flatMap((box) => readBlocks(box, { ...context, background }));
  });
}

function hasPageField(paragraph: XmlElement): boolean {
  return findElements(paragraph, "instrText", "fldSimple").some((field) =>
    /\bPAGE\b/.test(getAttribute(field, "instr") ?? field.text),
  );
}
