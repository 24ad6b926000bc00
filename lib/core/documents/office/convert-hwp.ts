import { readFileSync } from "node:fs";
import { HwpDocument, initSync } from "@rhwp/core";
import { UserError } from "#lib/platform/errors/user-error";

initSync({ module: readFileSync(new URL(import.meta.resolve("@rhwp/core/rhwp_bg.wasm"))) });

/** In the `FileHeader` stream, after the signature and the version. */
const FLAGS_OFFSET = 36;
/** Password, distribution, DRM, certificate encryption and certificate DRM. */
const LOCK_FLAGS = (1 << 1) | (1 << 2) | (1 << 4) | (1 << 8) | (1 << 10);

/** An HWP 5 file as HWPX, so that one reader serves both. `headerOffset` is where its signature starts. */
export function convertHwp(bytes: Buffer, headerOffset: number): Buffer {
  if (bytes.readUInt32LE(headerOffset + FLAGS_OFFSET) & LOCK_FLAGS) throw new UserError("documentHwpLocked");
  using document = new HwpDocument(bytes);
  // A valid section has at least one paragraph. rhwp returns an empty section for one that it cannot parse, with no error.
  for (let section = 0; section < document.getSectionCount(); section++)
    if (!document.getParagraphCount(section)) throw new UserError("documentDamaged");
  return Buffer.from(document.exportHwpx());
}
