import { createWriteStream, existsSync } from "node:fs";
import type { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { constants, crc32, createZstdCompress, createZstdDecompress } from "node:zlib";
import yauzl from "yauzl";
import yazl from "yazl";
import { z } from "zod";
import { UserError } from "#lib/platform/errors/user-error";
import { registerPartialFile } from "./partial-files.ts";

// A backup is a ZIP file: a manifest, then each table's rows in COPY's text format. Rows are compressed with
// Zstandard, which is several times faster than Deflate.
const MANIFEST_NAME = "mitjul-backup.json";
const FORMAT_VERSION = 2;
const getEntryName = (tableIndex: number): string => `tables/${tableIndex}.tsv.zst`;

const ZSTD_OPTIONS = { chunkSize: 2 ** 18, params: { [constants.ZSTD_c_compressionLevel]: 1 } };

const manifestSchema = z.object({
  createdAt: z.iso.datetime(),
  schemaVersion: z.int().positive(),
  before: z.array(z.string()),
  tables: z.array(z.object({ name: z.string(), columns: z.string() })),
  after: z.array(z.string()),
});
export type Manifest = z.infer<typeof manifestSchema>;

export interface Archive extends Disposable {
  manifest: Manifest;
  readRows(tableIndex: number): Promise<Readable>;
}

/** Writes `file` atomically, calling `readRows` for one table at a time. Throws `backupExists` if `file` exists. */
export async function writeArchive(
  file: string,
  manifest: Manifest,
  readRows: (table: Manifest["tables"][number]) => Readable,
): Promise<void> {
  if (existsSync(file)) throw new UserError("backupExists", { file });
  await using partial = await registerPartialFile(file);
  const zip = new yazl.ZipFile();
  const output = zip.outputStream as Readable;
  // yazl does not propagate errors from its input streams.
  const destroyOutput = (error: Error): unknown => output.destroy(error);
  zip.on("error", destroyOutput);
  zip.addBuffer(Buffer.from(JSON.stringify({ format: FORMAT_VERSION, ...manifest })), MANIFEST_NAME, {
    mode: 0o100600,
  });
  for (const [index, table] of manifest.tables.entries())
    zip.addReadStreamLazy(getEntryName(index), { compress: false, mode: 0o100600 }, (callback) =>
      callback(
        null,
        readRows(table).on("error", destroyOutput).pipe(createZstdCompress(ZSTD_OPTIONS)).on("error", destroyOutput),
      ),
    );
  zip.end();

  await pipeline(output, createWriteStream(partial.path, { flags: "wx", mode: 0o600, flush: true }));
  if (!partial.commitIfAbsent()) throw new UserError("backupExists", { file });
}

/**
 * Verifies every checksum, so that corruption is found before a restore starts. Throws `backupDamaged` or
 * `backupNewer`.
 */
export async function openArchive(file: string): Promise<Archive> {
  const damagedError = new UserError("backupDamaged", { file });
  const throwUserError = (error: unknown): never => {
    throw error instanceof UserError || Object(error).syscall ? error : damagedError;
  };
  const zip = await yauzl.openPromise(file, { autoClose: false }).catch(throwUserError);
  try {
    const entries = new Map<string, yauzl.Entry>();
    for await (const entry of zip.eachEntry()) entries.set(entry.fileName, entry);
    const openEntry = (name: string): Promise<Readable> => {
      const entry = entries.get(name);
      return entry ? zip.openReadStreamPromise(entry) : Promise.reject(damagedError);
    };
    // yauzl checks an entry's size, but not its checksum.
    const verifyChecksum = async (name: string): Promise<void> => {
      let checksum = 0;
      for await (const chunk of await openEntry(name)) checksum = crc32(chunk, checksum);
      if (checksum !== entries.get(name)?.crc32) throw damagedError;
    };

    await verifyChecksum(MANIFEST_NAME);
    const content = z.looseObject({ format: z.int() }).parse(await json(await openEntry(MANIFEST_NAME)));
    if (content.format > FORMAT_VERSION) throw new UserError("backupNewer");
    const manifest = manifestSchema.parse(content);
    for (const index of manifest.tables.keys()) await verifyChecksum(getEntryName(index));
    const readRows = async (tableIndex: number): Promise<Readable> => {
      const rows = await openEntry(getEntryName(tableIndex));
      // Avoids `compose`, whose last stream throws an uncaught error if the consumer fails after the input has ended.
      const decompressed = createZstdDecompress();
      return rows.on("error", (error) => decompressed.destroy(error)).pipe(decompressed);
    };
    return { manifest, readRows, [Symbol.dispose]: () => zip.close() };
  } catch (error) {
    zip.close();
    return throwUserError(error);
  }
}
