import type { XmlElement } from "@rgrove/parse-xml";
import { type Color, MIN_CONTRAST, measureContrast, WHITE } from "../visibility.ts";
import { type Background, isIllegible, parseColor } from "./text-collector.ts";
import { findElements, getAttribute, getChild, getChildren, getName, indexElements } from "./xml.ts";

const HIGHLIGHTS: Record<string, Color> = { white: WHITE, black: 0, yellow: 0xffff00 };
const MAX_STYLE_DEPTH = 20;
/** 150 pt in EMUs. A smaller drawing is a photo or an icon, and no background. */
const MIN_BACKDROP_EXTENT = 1_905_000;

export const getValue = (element: XmlElement | undefined): string | undefined => getAttribute(element, "val");

export const isEnabled = (toggle: XmlElement | undefined): boolean =>
  toggle !== undefined && !/^(?:0|false|off)$/.test(getValue(toggle) ?? "");

/** Resolves formatting through `word/styles.xml`. */
export class DocxStyles {
  readonly #styles: Map<string | undefined, XmlElement>;
  readonly #defaultRun: XmlElement | undefined;
  readonly #defaultParagraphId: string | undefined;

  constructor(root: XmlElement | undefined) {
    const styles = getChildren(root, "style");
    this.#styles = indexElements(styles, "styleId");
    this.#defaultRun = getChild(root, "docDefaults", "rPrDefault");
    const isDefault = (style: XmlElement): boolean =>
      getAttribute(style, "type") === "paragraph" && /^(?:1|true)$/.test(getAttribute(style, "default") ?? "");
    this.#defaultParagraphId = getAttribute(styles.find(isDefault), "styleId");
  }

  /** A style and those that it is based on, in order of precedence. */
  #getChain(id: string | undefined): XmlElement[] {
    const chain: XmlElement[] = [];
    for (let style = this.#styles.get(id); style && chain.length < MAX_STYLE_DEPTH;) {
      chain.push(style);
      style = this.#styles.get(getValue(getChild(style, "basedOn")));
    }
    return chain;
  }

  getParagraphStyles(paragraph: XmlElement): XmlElement[] {
    return this.#getChain(getValue(getChild(paragraph, "pPr", "pStyle")) ?? this.#defaultParagraphId);
  }

  getTableBackground(table: XmlElement, outer: Background): Background {
    const chain = this.#getChain(getValue(getChild(table, "tblPr", "tblStyle")));
    // A table style shades cells by their position, which is not resolved here.
    const isShaded = chain
      .flatMap((style) => findElements(style, "shd"))
      .some((shd) => applyShading(shd, WHITE) !== WHITE);
    return applyShading(getChild(table, "tblPr", "shd"), isShaded ? undefined : outer);
  }

  isHiddenRun(run: XmlElement, paragraphStyles: XmlElement[], background: Background): boolean {
    const runStyles = this.#getChain(getValue(getChild(run, "rPr", "rStyle")));
    const sources = [run, ...runStyles, ...paragraphStyles, this.#defaultRun];
    const getProperty = (name: string): XmlElement | undefined => findProperty(sources, "rPr", name);
    if (isEnabled(getProperty("vanish"))) return true;
    const hasOutline = getChild(getProperty("textOutline"), "solidFill") !== undefined;
    if (!hasOutline && isTransparentFill(getProperty("textFill"))) return true;
    const highlight = getValue(getProperty("highlight")) ?? "none";
    const behind = highlight === "none" ? applyShading(getProperty("shd"), background) : HIGHLIGHTS[highlight];
    const widthScale = Number.parseFloat(getValue(getProperty("w")) ?? "100") / 100;
    const fontSize = (Number(getValue(getProperty("sz")) ?? 20) / 2) * Math.min(1, widthScale * 2);
    return isIllegible(fontSize, hasOutline ? undefined : parseColor(getValue(getProperty("color"))), behind);
  }
}

/** The first of `sources` to set the property at `path`. */
export function findProperty(sources: (XmlElement | undefined)[], ...path: string[]): XmlElement | undefined {
  return sources
    .values()
    .map((source) => getChild(source, ...path))
    .find(Boolean);
}

/** In a text fill, `alpha` is the transparency, in thousandths of a percent. */
function isTransparentFill(fill: XmlElement | undefined): boolean {
  const [alpha] = findElements(getChild(fill, "solidFill"), "alpha");
  return getChild(fill, "noFill") !== undefined || Number(getValue(alpha)) >= 90_000;
}

/** The background inside a `w:shd`. */
export function applyShading(shading: XmlElement | undefined, outer: Background): Background {
  const pattern = getValue(shading) ?? "clear";
  if (!shading || pattern === "nil") return outer;
  if (pattern === "solid") return parseColor(getAttribute(shading, "color")) ?? 0;
  if (pattern !== "clear") return undefined;
  return parseColor(getAttribute(shading, "fill")) ?? (getAttribute(shading, "themeFill") ? undefined : outer);
}

/** The background inside a DrawingML (`wsp`) or VML shape. */
export function applyShapeFill(shape: XmlElement, outer: Background): Background {
  if (getName(shape) !== "wsp") {
    if (/^f/.test(getAttribute(shape, "filled") ?? "")) return outer;
    const fillColor = getAttribute(shape, "fillcolor") ?? "white";
    return fillColor.startsWith("white") ? WHITE : parseColor(fillColor);
  }
  const fill = getChildren(getChild(shape, "spPr")).find((child) => getName(child).endsWith("Fill"));
  if (!fill) return Number(getAttribute(getChild(shape, "style", "fillRef"), "idx")) ? undefined : outer;
  if (getName(fill) === "noFill") return outer;
  const [color] = getName(fill) === "solidFill" ? getChildren(fill) : [];
  // Children of a colour lighten it, darken it or make it translucent.
  if (getChildren(color).length) return undefined;
  return /^(?:bg1|lt1|white)$/.test(getValue(color) ?? "") ? WHITE : parseColor(getValue(color));
}

/**
 * The backgrounds of body text and of unfilled text boxes. Where a drawing lands depends on Word's layout, so a large
 * one that could be under the text makes that background unknown.
 */
export function findPageBackgrounds(roots: XmlElement[]): { body: Background; textBox: Background } {
  const page = parseColor(getAttribute(findProperty(roots, "background"), "color")) ?? WHITE;
  const isPainted = (drawing: XmlElement): boolean =>
    findElements(drawing, "blip", "imagedata").length > 0 ||
    findElements(drawing, "wsp", "shape", "rect", "roundrect").some((shape) => {
      const fill = applyShapeFill(shape, page);
      return fill === undefined || measureContrast(fill, page) >= MIN_CONTRAST;
    });
  const isSmall = (drawing: XmlElement): boolean =>
    ["cx", "cy"].every((axis) => Number(getAttribute(getChild(drawing, "extent"), axis)) < MIN_BACKDROP_EXTENT);
  const isBehindText = (drawing: XmlElement): boolean =>
    /^(?:1|true)$/.test(getAttribute(drawing, "behindDoc") ?? "") ||
    getChildren(drawing).some((shape) => /z-index: ?-/.test(getAttribute(shape, "style") ?? ""));
  const drawings = roots
    .flatMap((root) => findElements(root, "anchor", "inline", "pict", "Fallback"))
    .filter((drawing) => getName(drawing) !== "Fallback" && isPainted(drawing));
  return {
    body: drawings.some((drawing) => isBehindText(drawing) && !isSmall(drawing)) ? undefined : page,
    textBox: drawings.length ? undefined : page,
  };
}
