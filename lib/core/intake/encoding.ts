import { isUtf8 } from "node:buffer";
import { analyse } from "chardet";

/** The detector's names for the supported encodings. jschardet is unsuitable: one syllable such as 됬 makes it rule out Korean. */
const KNOWN: Record<string, string> = {
  "UTF-8": "utf-8",
  "UTF-16LE": "utf-16le",
  "UTF-16BE": "utf-16be",
  "EUC-KR": "cp949",
  "ISO-8859-1": "cp1252",
  "windows-1252": "cp1252",
};

/** Two different syllables in CP949. The detector reports Latin for English text with a little Korean. */
const KOREAN = /([\xb0-\xc8][\xa1-\xfe])(?!\1)[\xb0-\xc8][\xa1-\xfe]/;

export function detectEncoding(sample: Buffer): string {
  // The detector also reports Latin for English text with one or two UTF-8 characters.
  if (isUtf8(sample) && !sample.includes(0)) return "utf-8";
  const [found = "cp1252"] = analyse(sample).flatMap(({ name, confidence }) => (confidence && KNOWN[name]) || []);
  return found === "cp1252" && KOREAN.test(sample.toString("latin1")) ? "cp949" : found;
}
