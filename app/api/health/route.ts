import { isDatabaseHealthy } from "#lib/features/monitoring/health";
import { createRoute } from "../../server/create-route.ts";

export const dynamic = "force-dynamic";

export const GET = createRoute(async () => {
  const isHealthy = await isDatabaseHealthy();
  return Response.json(
    { status: isHealthy ? "ok" : "unavailable" },
    { status: isHealthy ? 200 : 503, headers: { "Cache-Control": "no-store" } },
  );
});
