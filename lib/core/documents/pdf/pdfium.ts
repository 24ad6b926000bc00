import { readFileSync } from "node:fs";
import { init } from "@embedpdf/pdfium";

export const pdfium = await init({
  wasmBinary: readFileSync(new URL(import.meta.resolve("@embedpdf/pdfium/pdfium.wasm"))),
});
pdfium.PDFiumExt_Init();

/** The module's memory. It is replaced when it grows, so a view of it lasts only until the next PDFium call. */
export const getHeap = (): Uint8Array => (pdfium.pdfium as unknown as { HEAPU8: Uint8Array }).HEAPU8;

/** Allocates `byteCount` bytes, until `resources` is disposed. */
export function allocateMemory(byteCount: number, resources: DisposableStack): number {
  const { malloc, free } = pdfium.pdfium.wasmExports;
  return resources.adopt(malloc(byteCount), free);
}

/** Memory for output parameters: six slots of 8 bytes, or one struct from the first slot on. */
const output = pdfium.pdfium.wasmExports.malloc(48);
export const SLOTS = [output, output + 8, output + 16, output + 24] as const;

type Numbers = [number, number, number, number, number, number];

/** Reads what a call wrote to `SLOTS`. */
export function readSlots(type: "double" | "float" | "i32"): Numbers {
  return SLOTS.map((pointer) => pdfium.pdfium.getValue(pointer, type)) as Numbers;
}

/** Reads a rectangle or a matrix that a call wrote to `SLOTS[0]`. */
export function readStruct(): Numbers {
  return [...new Float32Array(getHeap().buffer, output, 6)] as Numbers;
}

/** Calls `write` once for the byte count of a UTF-16 string, and again for the string. */
export function readString(write: (buffer: number, byteCount: number) => number): string {
  using resources = new DisposableStack();
  const byteCount = write(0, 0);
  if (byteCount <= 2) return "";
  const buffer = allocateMemory(byteCount, resources);
  write(buffer, byteCount);
  return Buffer.from(getHeap().subarray(buffer, buffer + byteCount - 2)).toString("utf16le");
}
