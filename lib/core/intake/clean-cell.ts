import { decodeHTMLStrict } from "entities";
import { compile } from "html-to-text";
import { normalizeText } from "#engines/essay/normalize-text";

const BLOCK_TAGS = "p|div|ul|ol|li|h[1-6]|blockquote|pre|table|thead|tbody|tr|td|th|html|head|body|style|script";
const INLINE_TAGS = "b|i|u|s|a|em|strong|span|font|sub|sup|mark|small|strike|del|ins|code|o:p";
const ATTRIBUTES = String.raw`(?:\s[^<>=]*=[^<>]*|\s*/?)`;
/** A comment, a tag of an element that editors write, or else a `<` that is text, as in `List<String>`. */
const MARKUP = new RegExp(`<!--[^<>]*>|<(/?)(?:(${BLOCK_TAGS}|br|hr)|${INLINE_TAGS}|img|meta)${ATTRIBUTES}>|<`, "gi");
const OPENS_WITH_BLOCK = /^\s*<(?:p|div|ul|ol|h[1-6]|li|pre|blockquote|table|html|body)(?:\s[^<>=]*=[^<>]*)?>/i;
const CLOSED_BLOCK = /[^\s<]\s*<\/(?:p|div|ul|ol|li|h[1-6]|td|pre|blockquote)>\s*(?:<|$)/i;
const CLOSED_INLINE = new RegExp(`<(${INLINE_TAGS})${ATTRIBUTES}>[^<]+</\\1>`, "i");
/** Markup that indicates a rich-text editor. Without it, a bare `<b>` is text that the applicant typed. */
const EDITOR_SIGN = /^<|<(?:br|strong|em|span|font|o:p)\b|<a href=|&#?\w{2,8};/i;
const LINE_BREAK = /(?:<\/?br ?\/?>|_x000D_)(?:\r?\n)?/gi;
/** Matched with `includes`, which is far faster than a regular expression on every cell. */
const MARKUP_SIGNS = ["<", "&", "_x000"];
/** The converter recurses, and no editor nests one element this deep. */
const MAX_DEPTH = 50;
const MAX_HTML_LENGTH = 1_000_000;

const lineBreaks = { leadingLineBreaks: 1, trailingLineBreaks: 1 };
const convertHtml = compile({
  wordwrap: false,
  selectors: [
    ...["p", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "table", "tr", "td", "th", "hr"].map((selector) => ({
      selector,
      format: "block",
      options: lineBreaks,
    })),
    { selector: "pre", options: lineBreaks },
    { selector: "ul", options: { ...lineBreaks, itemPrefix: "- " } },
    { selector: "ol", options: lineBreaks },
  ],
});

/** Drops inline tags, and escapes each `<` that opens no tag. Returns undefined past `MAX_DEPTH`. */
function keepBlockTags(html: string): string | undefined {
  const depths = new Map<string, number>();
  let maxDepth = 0;
  const blocks = html.replace(MARKUP, (markup, slash?: string, block?: string) => {
    if (!block) return markup === "<" ? "&lt;" : "";
    const name = block.toLowerCase();
    const depth = Math.max(0, (depths.get(name) ?? 0) + (slash ? -1 : 1));
    // A line break is void, and a paragraph or an item ends the one before it.
    if (!/^(?:br|hr|p|li)$/.test(name)) depths.set(name, depth);
    maxDepth = Math.max(maxDepth, depth);
    return `<${slash}${name}>`;
  });
  return maxDepth > MAX_DEPTH ? undefined : blocks;
}

/** Text that only mentions a tag, or contains `a < b` or `R&D`, is not HTML and does not change. */
function convertMarkup(cell: string): string {
  if (cell.length > MAX_HTML_LENGTH) return cell;
  const text = /^&lt;(?:p|div)\b/.test(cell) && cell.endsWith("&gt;") ? decodeHTMLStrict(cell) : cell;
  const isDocument = (OPENS_WITH_BLOCK.test(text) && /<\/|^\s*<p>.*<p>/is.test(text)) || CLOSED_BLOCK.test(text);
  const blocks = isDocument ? keepBlockTags(text.replaceAll("_x000D_", "")) : undefined;
  if (blocks) {
    // A bare `&copy` in an address is text.
    const converted = convertHtml(blocks.replace(/&(?!#?\w{1,32};)/g, "&amp;"));
    return converted.replace(/\n{3,}/g, "\n\n").replace(/^ (?=\d+\. )/gm, "");
  }
  const lines = text.replace(LINE_BREAK, "\n");
  return decodeHTMLStrict(
    CLOSED_INLINE.test(lines) && EDITOR_SIGN.test(text)
      ? lines.replace(MARKUP, (markup, _, block) => (block || markup === "<" ? markup : ""))
      : lines,
  );
}

/** Plain, normalised text from a cell as web forms, rich-text editors and Excel export it. */
export const cleanCell = (cell: string): string =>
  cell && normalizeText(MARKUP_SIGNS.some((sign) => cell.includes(sign)) ? convertMarkup(cell) : cell);
