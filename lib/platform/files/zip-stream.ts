import { Readable } from "node:stream";
import { ZipFile } from "yazl";

type Files = AsyncIterable<[name: string, content: string]>;
type StreamCallback = (error: null, content: Readable) => void;
/** Exposes yazl's internal entry list, from which it writes the central directory. */
type ZipWithEntries = ZipFile & { entries: { utf8FileName: Buffer }[] };

/** Streams `files` as a ZIP, with backpressure. Beyond 65,535 files or 4 GB, yazl writes ZIP64. */
export function createZipStream(files: Files): Readable {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  const destroyOutput = (error: Error): Readable => output.destroy(error);
  zip.on("error", destroyOutput);
  addEntries(zip as ZipWithEntries, files).catch(destroyOutput);
  return output;
}

async function addEntries(zip: ZipWithEntries, files: Files): Promise<void> {
  const written: ZipWithEntries["entries"] = [];
  for await (const [name, content] of files) {
    // Avoids `addBuffer`, which retains every file until the end.
    const callback = await new Promise<StreamCallback>((resolve) =>
      zip.addReadStreamLazy(name, { compressionLevel: 1 }, resolve),
    );
    // yazl scans this list from the start for each file, which takes quadratic time unless it is kept short.
    written.push(...zip.entries.splice(0, zip.entries.length - 1));
    // A small buffer is a slice of a shared pool, so each name would retain file contents unless copied.
    for (const entry of zip.entries) entry.utf8FileName = Buffer.alloc(entry.utf8FileName.length, entry.utf8FileName);
    callback(null, Readable.from(Buffer.from(content)));
  }
  zip.entries = [...written, ...zip.entries];
  zip.end();
}
