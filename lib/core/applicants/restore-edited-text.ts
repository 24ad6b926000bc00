import type { TextMasker } from "#engines/masking/masker";
import { restoreMasked, type ShownText } from "#engines/masking/restore-masked";
import { UserError } from "#lib/platform/errors/user-error";

/** Returns `edited` with its masked spans restored from `originals`. Throws `maskEdited` if one cannot be restored. */
export function restoreEditedText(edited: string, originals: ShownText[], maskText: TextMasker): string {
  const restored = restoreMasked(edited, originals, maskText);
  if (restored === undefined) throw new UserError("maskEdited", { text: edited });
  return restored;
}
