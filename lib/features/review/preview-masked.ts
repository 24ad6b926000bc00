import { z } from "zod";
import type { Actor } from "#lib/core/access/permissions";
import { loadApplicant } from "#lib/core/applicants/load-applicant";
import { authorizeUnmasked } from "#lib/core/applicants/resolve-view";
import { createUserTextSchema } from "#lib/platform/db/text";

export const maskPreviewSchema = z.object({ applicantId: z.uuid(), text: createUserTextSchema(2000) });
export type MaskPreviewRequest = z.infer<typeof maskPreviewSchema>;

/** Returns `text` as the cycle's evaluators would see it, masked with this applicant's identity. */
export async function previewMaskedText(
  actor: Actor | undefined,
  { applicantId, text }: MaskPreviewRequest,
): Promise<string> {
  authorizeUnmasked(actor);
  const { maskText } = await loadApplicant(actor, { id: applicantId }, "applicant", { asEvaluator: true });
  return maskText(text);
}
