import pg from "pg";
import { UserError } from "#lib/platform/errors/user-error";

/**
 * Opens a connection outside Prisma. If it is lost, its queries reject without crashing the process. Throws
 * `databaseUnreachable`.
 */
export async function openConnection(url: string): Promise<pg.Client> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 10_000 }).on("error", () => {});
  await client.connect().catch((error: Error & { code?: string }) => {
    throw new UserError("databaseUnreachable", { problem: error.message || (error.code ?? "") });
  });
  return client;
}
