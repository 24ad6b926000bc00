import iconv from "iconv-lite";
import { normalizeText } from "#engines/essay/normalize-text";
import { detectEncoding } from "#lib/core/intake/encoding";
import { UserError } from "#lib/platform/errors/user-error";
import { checkCharacters } from "./limits.ts";
import { findWrap, getLineBreak, measureColumns, measureEms, type Piece } from "./rejoin.ts";
import { resolveWraps, WRAP_MARKER } from "./wrap.ts";

export function readText(bytes: Buffer): string {
  const decoded = iconv.decode(bytes, detectEncoding(bytes.subarray(0, 2 ** 18)));
  if (/(?![\t-\r])\p{Cc}/u.test(decoded)) throw new UserError("documentUnknown");
  if (/\ufffd.{0,3}\ufffd/.test(decoded)) throw new UserError("documentDamaged");
  const text = normalizeText(decoded.replace(WRAP_MARKER, ""));
  checkCharacters(text.length);
  const pieces = text.split("\n").flatMap((line, row): Piece[] => {
    const content = line.trim();
    if (!content) return [];
    const left = measureEms(line.slice(0, line.length - line.trimStart().length));
    const firstWordWidth = measureEms(content.split(" ", 1)[0] as string);
    return [{ text: content, left, right: measureEms(line.trimEnd()), y: row * 1.5, size: 1, firstWordWidth }];
  });
  const measureSpace = measureColumns(pieces, Infinity);
  const lines = pieces.map((piece, index) => {
    const next = pieces[index + 1];
    return piece.text + (next ? (findWrap(piece, next, measureSpace(piece)) ?? getLineBreak(piece, next)) : "");
  });
  return resolveWraps(lines.join(""));
}
