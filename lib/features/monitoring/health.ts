import pg from "pg";
import { readSettings } from "#lib/platform/settings/settings";

const TIMEOUT_MS = 1500;
let pool: pg.Pool | undefined;

/**
 * Probes on a dedicated connection, so that a saturated pool does not fail the check and probes do not slow the app.
 */
export function isDatabaseHealthy(): Promise<boolean> {
  pool ??= new pg.Pool({
    connectionString: readSettings().DATABASE_URL,
    max: 1,
    connectionTimeoutMillis: TIMEOUT_MS,
    query_timeout: TIMEOUT_MS,
  }).on("error", () => {});
  return pool.query("SELECT 1").then(
    () => true,
    () => false,
  );
}
