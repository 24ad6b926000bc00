import { buffer as readStream } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import yauzl from "yauzl";
import { UserError } from "#lib/platform/errors/user-error";
import { checkUnzippedBytes } from "../limits.ts";

/** The XML entries of a DOCX or HWPX, by path. */
export type Parts = Map<string, Buffer>;

export async function readPackage(bytes: Buffer): Promise<Parts> {
  const zip = await yauzl.fromBufferPromise(bytes);
  const entries = await Array.fromAsync(zip.eachEntry());
  if (entries.some((entry) => entry.isEncrypted())) throw new UserError("documentEncrypted");
  checkUnzippedBytes(entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0));
  const parts: Parts = new Map();
  for (const entry of entries.filter(({ fileName }) => fileName.endsWith(".xml"))) {
    // The stream fails if an entry is larger than it claimed.
    const xml = await readStream(await zip.openReadStreamPromise(entry));
    if (crc32(xml) !== entry.crc32) throw new UserError("documentDamaged");
    parts.set(entry.fileName, xml);
  }
  return parts;
}

/** The parts whose path matches `pattern`, with `section2` before `section10`. */
export function selectParts(parts: Parts, pattern: RegExp): Buffer[] {
  const { compare } = new Intl.Collator("en", { numeric: true });
  return [...parts]
    .filter(([path]) => pattern.test(path))
    .sort(([a], [b]) => compare(a, b))
    .map(([, xml]) => xml);
}
