import { getLocale } from "next-intl/server";
import { z } from "zod";
import { exportAppeal } from "#lib/features/appeals/get-appeal";
import { createSessionRoute } from "../../../../server/create-route.ts";
import { createDownloadResponse } from "../../../../server/download-response.ts";

export const GET = createSessionRoute(async (actor, _request, { applicantId }) => {
  const id = z.uuid().parse(applicantId);
  const appeal = await exportAppeal(actor, id, await getLocale());
  return createDownloadResponse(`appeal-${id}`, "json", JSON.stringify(appeal, null, 2));
});
