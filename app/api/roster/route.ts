import { buffer } from "node:stream/consumers";
import { getTranslations } from "next-intl/server";
import { authorize } from "#lib/core/access/permissions";
import { importRoster, MAX_ROSTER_BYTES } from "#lib/features/people/import-roster";
import {
  type InvitationReply,
  type InvitationResult,
  type InvitationReview,
  invitationSchema,
  invitePeople,
} from "#lib/features/people/invite-people";
import { toCsv } from "#lib/platform/files/spreadsheet";
import { createSessionRoute, createUploadRoute } from "../../server/create-route.ts";

async function addCsv(outcome: InvitationReview | InvitationResult): Promise<InvitationReply> {
  if (outcome.status === "review") return outcome;
  const t = await getTranslations();
  const rows = outcome.links.map(({ name, email, link }) => [name, email, link]);
  const csv = await buffer(toCsv([[t("account.name"), t("account.email"), t("people.link")], ...rows]));
  return { ...outcome, csv: csv.toString() };
}

export const POST = createUploadRoute(MAX_ROSTER_BYTES, async (actor, upload) =>
  addCsv(await importRoster(actor, upload)),
);

/** Applies a reviewed roster with the admin's `choice`. The body can exceed a server action's size limit. */
export const PUT = createSessionRoute(
  async (actor, request) => {
    authorize(actor, "managePeople");
    const { invitees, choice } = invitationSchema.parse(await request.json().catch(() => null));
    return addCsv(await invitePeople(actor, invitees, choice));
  },
  { maxBodyBytes: 5 * MAX_ROSTER_BYTES },
);
