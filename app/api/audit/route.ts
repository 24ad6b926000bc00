import { getLocale } from "next-intl/server";
import { exportAudit } from "#lib/features/audit-log/export-audit";
import { auditFilterSchema } from "#lib/features/audit-log/read-audit";
import { toCsv } from "#lib/platform/files/spreadsheet";
import { createSessionRoute, getQuery } from "../../server/create-route.ts";
import { createDownloadResponse } from "../../server/download-response.ts";

export const GET = createSessionRoute(async (actor, request) =>
  createDownloadResponse(
    "audit",
    "csv",
    toCsv(await exportAudit(actor, auditFilterSchema.parse(getQuery(request)), await getLocale())),
  ),
);
