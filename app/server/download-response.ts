import { ReadableStream } from "node:stream/web";

const CONTENT_TYPES = {
  csv: "text/csv; charset=utf-8",
  json: "application/json",
  jsonl: "application/jsonl; charset=utf-8",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  zip: "application/zip",
};

const BLOCK_SIZE = 64 * 1024;
type Chunks = AsyncIterable<string | Buffer>;

/**
 * Joins `chunks` into blocks of about `BLOCK_SIZE`. Next.js flushes each chunk, which costs more than generating a CSV
 * row.
 */
async function* coalesceChunks(chunks: Chunks): AsyncGenerator<Buffer> {
  const buffered: Buffer[] = [];
  let bufferedLength = 0;
  for await (const chunk of chunks) {
    buffered.push(Buffer.from(chunk));
    bufferedLength += chunk.length;
    if (bufferedLength < BLOCK_SIZE) continue;
    yield Buffer.concat(buffered.splice(0));
    bufferedLength = 0;
  }
  yield Buffer.concat(buffered);
}

/** Returns `content` as an attachment. `name` is not escaped, so it must not contain user input. */
export function createDownloadResponse(
  name: string,
  format: keyof typeof CONTENT_TYPES,
  content: string | Chunks,
): Response {
  const body = typeof content === "string" ? content : (ReadableStream.from(coalesceChunks(content)) as BodyInit);
  const headers = {
    "Content-Type": CONTENT_TYPES[format],
    "Content-Disposition": `attachment; filename="${name}.${format}"`,
    "Cache-Control": "no-store",
  };
  return new Response(body, { headers });
}
