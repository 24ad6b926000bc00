import { constants, inflateSync } from "node:zlib";
import { UserError } from "#lib/platform/errors/user-error";
import { checkUnzippedBytes, DOCUMENT_LIMITS } from "../limits.ts";

/** The end of a stream's dictionary is searched this far back, in bytes. */
const DICTIONARY_LENGTH = 300;

/**
 * Inflates each compressed stream that could contain text, and throws if one is corrupt or if they exceed the size
 * limit. PDFium reads a corrupt stream partially with no error, so a page could lose text.
 */
export function checkStreams(bytes: Buffer): void {
  let byteCount = 0;
  for (let keyword = bytes.indexOf("stream"); keyword >= 0;) {
    const end = bytes.indexOf("endstream", keyword + 6);
    if (end < 0) return;
    const dictionary = bytes
      .toString("latin1", Math.max(0, keyword - DICTIONARY_LENGTH), keyword)
      .split(/\bobj\b/)
      .at(-1) as string;
    const isStream = dictionary.trimEnd().endsWith(">>");
    const data = bytes.subarray(keyword + (bytes[keyword + 6] === 0x0d && bytes[keyword + 7] === 0x0a ? 8 : 7), end);
    const isCompressed = /\/Filter\s*(?:\[\s*)?\/FlateDecode/.test(dictionary);
    if (
      isStream &&
      isCompressed &&
      data.length > 2 &&
      !/\/(?:Image|Width|BitsPerComponent|Length1|EmbeddedFile)\b/.test(dictionary)
    ) {
      byteCount += measureInflated(data);
      checkUnzippedBytes(byteCount);
    }
    keyword = bytes.indexOf("stream", isStream ? end + 9 : keyword + 6);
  }
}

function measureInflated(data: Buffer): number {
  try {
    return inflateSync(data, { maxOutputLength: DOCUMENT_LIMITS.unzippedBytes, finishFlush: constants.Z_SYNC_FLUSH })
      .length;
  } catch (error) {
    if (error instanceof RangeError) return Infinity;
    throw new UserError("documentDamaged");
  }
}
