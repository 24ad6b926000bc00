import { z } from "zod";
import { saveScorecard, scorecardSaveSchema } from "#lib/features/review/save-scorecard";
import { UserError } from "#lib/platform/errors/user-error";
import { createSessionRoute, getQuery } from "../../../../server/create-route.ts";

/** Exceeds the size of the largest valid scorecard in Hangul (3 bytes a character). */
const MAX_BODY_BYTES = 2_000_000;

/** Not a server action, because actions run sequentially and have no timeout. A cross-site PUT is blocked by CORS. */
export const PUT = createSessionRoute(
  async (actor, request, { applicantId }) => {
    // Reject a stale tab's save if another user has since signed in on the same browser.
    const { readerId = actor.id } = getQuery(request);
    if (readerId !== actor.id) throw new UserError("signedOut");
    return saveScorecard(
      actor,
      z.uuid().parse(applicantId),
      scorecardSaveSchema.parse(await request.json().catch(() => null)),
    );
  },
  { maxBodyBytes: MAX_BODY_BYTES },
);
