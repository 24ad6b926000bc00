import { addAbortListener } from "node:events";
import type pg from "pg";
import { openConnection } from "#lib/platform/db/connect";
import { UserError } from "#lib/platform/errors/user-error";

// Fixes the text format of values across servers, and disables the server's timeouts.
const SESSION_SETTINGS_SQL = `SELECT set_config(name, value, false) FROM pg_settings JOIN (VALUES
  ('DateStyle', 'ISO'), ('IntervalStyle', 'postgres'), ('extra_float_digits', '3'), ('client_encoding', 'UTF8'),
  ('statement_timeout', '0'), ('lock_timeout', '0'), ('transaction_timeout', '0'),
  ('idle_in_transaction_session_timeout', '0')) AS required (name, value) USING (name)`;

/**
 * Runs `callback` on a dedicated connection. An error or `signal` closes it, which rolls back its transaction. Errors
 * other than `UserError` are rethrown with `errorCode`.
 */
export async function withSession<T>(
  { url, signal, errorCode }: { url: string; signal?: AbortSignal; errorCode: "backupFailed" | "restoreFailed" },
  callback: (client: pg.Client) => Promise<T>,
): Promise<T> {
  const client = await openConnection(url);
  using _listener = signal && addAbortListener(signal, () => client.end());
  try {
    await client.query(SESSION_SETTINGS_SQL);
    return await callback(client);
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(errorCode, { problem: signal?.aborted ? "interrupted" : Object(error).message });
  } finally {
    await client.end();
  }
}
