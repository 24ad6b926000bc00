import { getLocale } from "next-intl/server";
import { z } from "zod";
import { exportRows } from "#lib/features/exports/export-rows";
import { exportResultsZip } from "#lib/features/exports/results-zip";
import { exportPreferences } from "#lib/features/quality/export-preferences";
import { toCsv, toXlsx } from "#lib/platform/files/spreadsheet";
import { createSessionRoute, getQuery } from "../../../../server/create-route.ts";
import { createDownloadResponse } from "../../../../server/download-response.ts";

const querySchema = z.union([
  z.object({ table: z.enum(["decisions", "ratings"]), format: z.enum(["csv", "xlsx"]) }),
  z.object({ table: z.literal("results"), format: z.literal("zip") }),
  z.object({ table: z.literal("preferences"), format: z.literal("jsonl") }),
]);

export const GET = createSessionRoute(async (actor, request, params) => {
  const { table, format } = querySchema.parse(getQuery(request));
  const cycleId = z.uuid().parse(params.cycleId);
  if (table === "results") return createDownloadResponse(table, format, await exportResultsZip(actor, cycleId));
  if (table === "preferences") return createDownloadResponse(table, format, await exportPreferences(actor, cycleId));
  const rows = await exportRows(actor, cycleId, table, await getLocale());
  return createDownloadResponse(table, format, format === "csv" ? toCsv(rows) : toXlsx(rows));
});
