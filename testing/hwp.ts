import { readFileSync } from "node:fs";
import { HwpDocument, initSync } from "@rhwp/core";

initSync({ module: readFileSync(new URL("../node_modules/@rhwp/core/rhwp_bg.wasm", import.meta.url)) });

/**
 * Builds an rhwp document, to export with `exportHwp` or `exportHwpx`. A paragraph is its text or `{ text, format }`, with
 * rhwp's character properties. `rows` make a table under the paragraphs.
 */
export function makeHwpDocument(paragraphs, rows) {
  const document = HwpDocument.createEmpty();
  document.createBlankDocument();
  for (const _ of paragraphs) document.splitParagraph(0, 0, 0);
  for (const [index, paragraph] of paragraphs.entries()) {
    const { text = paragraph, format } = paragraph;
    document.insertText(0, index, 0, text);
    if (format) document.applyCharFormat(0, index, 0, text.length, JSON.stringify(format));
  }
  if (rows) {
    const { paraIdx, controlIdx } = JSON.parse(
      document.createTable(0, paragraphs.length, 0, rows.length, rows[0].length),
    );
    for (const [index, text] of rows.flat().entries())
      document.insertTextInCell(0, paraIdx, controlIdx, index, 0, 0, text);
  }
  return document;
}
