import { initializeDatabase } from "./initialize-database.ts";

export async function runRecover(email: string): Promise<void> {
  await initializeDatabase();
  const link = await (await import("#lib/core/auth/links")).recoverAdmin(email);
  console.error("Open this one-time link to set a new password:");
  process.stdout.write(`${link}\n`, () => process.exit(0));
}
