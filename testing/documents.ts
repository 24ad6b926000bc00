import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { chromium } from "@playwright/test";
import { ZipFile } from "yazl";
import { findChromiumOnPath } from "./chromium.ts";

const WORD_NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
const FONT = "node_modules/pretendard/dist/web/static/woff2/Pretendard-Regular.woff2";

/** Prints each HTML fragment in `bodies` to an A4 PDF with Chromium, in a font that has Hangul. */
export async function printPdfs(...bodies) {
  const browser = await chromium.launch({ executablePath: findChromiumOnPath() });
  try {
    const page = await browser.newPage();
    await page.setContent(`<style>@font-face { font-family: P; src: url(data:font/woff2;base64,${readFileSync(FONT, "base64")}) }
      body { font: 11pt/1.6 P; margin: 0 } @page { size: A4; margin: 2cm }</style><body>가</body>`);
    await page.evaluate(() => document.fonts.load("11pt P"));
    const pdfs = [];
    for (const body of bodies) {
      await page.evaluate((html) => {
        document.body.innerHTML = html;
      }, body);
      pdfs.push(await page.pdf({ preferCSSPageSize: true }));
    }
    return pdfs;
  } finally {
    await browser.close();
  }
}

/** A page for `makePdf` that has a full-page image and no text. */
export const SCAN = "q 595 0 0 842 0 0 cm BI /W 2 /H 2 /BPC 8 /CS /G /F /AHx ID 00ffff00> EI Q";

/** Builds an ASCII-only PDF without a browser. A page is a list of lines, or drawing operators such as `SCAN`. */
export function makePdf(pages, { font = "/Subtype /Type1 /BaseFont /Helvetica", trailer = "", page = "" } = {}) {
  const drawLines = (lines) =>
    `BT /F 11 Tf 16 TL 56 780 Td ${lines.map((line) => `(${line.replace(/[()\\]/g, "\\$&")}) '`).join(" ")} ET`;
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, index) => `${4 + index * 2} 0 R`).join(" ")}] >>`,
    `<< /Type /Font ${font} >>`,
    ...pages.flatMap((content, index) => {
      const stream = Array.isArray(content) ? drawLines(content) : content;
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> >> /Contents ${5 + index * 2} 0 R ${page} >>`,
        `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  let [body, table] = ["%PDF-1.4\n", "0000000000 65535 f \n"];
  for (const [index, object] of objects.entries()) {
    table += `${String(body.length).padStart(10, "0")} 00000 n \n`;
    body += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const size = objects.length + 1;
  return Buffer.from(
    `${body}xref\n0 ${size}\n${table}trailer\n<< /Size ${size} /Root 1 0 R ${trailer} >>\nstartxref\n${body.length}\n%%EOF\n`,
    "latin1",
  );
}

/** Builds a PDF that is encrypted with a non-empty password. */
export const makeEncryptedPdf = () =>
  makePdf([["Secret"]], {
    trailer: `/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <${"ab".repeat(32)}> /U <${"cd".repeat(32)}> >>`,
  });

/** Builds a ZIP from `{ path: content }`. */
export function makeZip(files, options) {
  const zip = new ZipFile();
  for (const [path, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), path, options);
  zip.end();
  return buffer(zip.outputStream);
}

/** Builds a DOCX. A block is a paragraph's text, `{ bullet: text }` or a table's rows. */
export function makeDocx(blocks, { header } = {}) {
  const buildParagraph = (text, properties = "") =>
    `<w:p>${properties}<w:r><w:t xml:space="preserve">${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</w:t></w:r></w:p>`;
  const buildRow = (cells) => `<w:tr>${cells.map((cell) => `<w:tc>${buildParagraph(cell)}</w:tc>`).join("")}</w:tr>`;
  const body = blocks.map((block) => {
    if (Array.isArray(block)) return `<w:tbl>${block.map(buildRow).join("")}</w:tbl>`;
    if (typeof block === "string") return buildParagraph(block);
    return buildParagraph(block.bullet, '<w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>');
  });
  return makeZip({
    "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>',
    "word/document.xml": `<w:document ${WORD_NAMESPACE}><w:body>${body.join("")}</w:body></w:document>`,
    "word/numbering.xml": `<w:numbering ${WORD_NAMESPACE}><w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="bullet"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>`,
    ...(header && { "word/header1.xml": `<w:hdr ${WORD_NAMESPACE}>${buildParagraph(header)}</w:hdr>` }),
  });
}

/** Builds a DOCX from the XML of its body, and of other parts by name: `{ styles: "<w:style …/>" }`. */
export function makeRawDocx(body, parts = {}) {
  const roots = Object.entries({ document: `<w:body>${body}</w:body>`, ...parts });
  return makeZip(
    Object.fromEntries(
      roots.map(([name, xml]) => [`word/${name}.xml`, `<w:${name} ${WORD_NAMESPACE}>${xml}</w:${name}>`]),
    ),
  );
}
