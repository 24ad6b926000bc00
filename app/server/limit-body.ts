import { ReadableStream as NodeReadableStream } from "node:stream/web";

export interface LimitedRequest {
  request: Request;
  /** True once a read has exceeded the limit, even if the handler caught the error. */
  isExceeded(): boolean;
}

/**
 * Returns a copy of `original` whose body throws `RangeError` after more than `maxBytes` have been streamed. The body
 * is read lazily. A `Content-Length` over `maxBytes` fails the first read, and a smaller one is not trusted.
 */
export function limitBody(original: Request, maxBytes: number): LimitedRequest {
  const { url, method, headers, signal, body: source } = original;
  if (!source) return { request: original, isExceeded: () => false };
  let isExceeded = false;

  async function* readChunks(stream: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
    isExceeded = Number(headers.get("content-length")) > maxBytes;
    let byteCount = 0;
    try {
      for await (const chunk of isExceeded ? [] : stream.values({ preventCancel: true })) {
        byteCount += chunk.length;
        isExceeded = byteCount > maxBytes;
        if (isExceeded) break;
        yield chunk;
      }
      if (isExceeded) throw new RangeError(`The request body exceeds maxBytes (${maxBytes}).`);
    } finally {
      // Drain the remainder: cancelling would close the connection before the client reads the response.
      stream.pipeTo(new WritableStream()).catch(() => {});
    }
  }

  const body = NodeReadableStream.from(readChunks(source)) as BodyInit;
  const init = { method, headers, signal, body, duplex: "half" };
  return { request: new Request(url, init), isExceeded: () => isExceeded };
}
