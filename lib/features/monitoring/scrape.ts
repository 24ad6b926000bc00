import { hash, timingSafeEqual } from "node:crypto";
import { collectDefaultMetrics, Gauge, Registry } from "@prometheus-io/client";
import { log } from "#lib/platform/logging/log";
import { readSettings } from "#lib/platform/settings/settings";
import { collectClusterMetrics } from "./cluster-metrics.ts";
import { isDatabaseHealthy } from "./health.ts";

let processMetrics: Registry | undefined;

// Compares digests, which have equal length, so that timing reveals nothing about the token.
const isEqualInConstantTime = (a: string, b: string): boolean =>
  timingSafeEqual(hash("sha256", a, "buffer"), hash("sha256", b, "buffer"));

/**
 * Returns Prometheus metrics if `authorization` has METRICS_TOKEN. If the database is down, `mitjul_database_up` is 0.
 */
export async function handleScrape(authorization: string | null): Promise<Response> {
  const token = readSettings().METRICS_TOKEN;
  if (!token) return new Response(null, { status: 404 });
  if (!isEqualInConstantTime(authorization?.match(/^Bearer +(.+)$/i)?.[1] ?? "", token))
    return new Response(null, { status: 401, headers: { "WWW-Authenticate": "Bearer" } });

  if (!processMetrics) {
    processMetrics = new Registry();
    collectDefaultMetrics({ register: processMetrics });
  }
  const cluster = (await isDatabaseHealthy())
    ? await collectClusterMetrics().catch((error: unknown) => log.error({ error }, "reading metrics failed"))
    : undefined;
  const registry = Registry.merge(cluster ? [cluster, processMetrics] : [processMetrics]);
  new Gauge({ name: "mitjul_database_up", help: "1 if the database answered.", registers: [registry] }).set(
    cluster ? 1 : 0,
  );
  return new Response(await registry.metrics(), {
    headers: { "Content-Type": registry.contentType, "Cache-Control": "no-store" },
  });
}
