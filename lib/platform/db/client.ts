import { PrismaPg } from "@prisma/adapter-pg";
import { PrismaClient } from "#lib/platform/db/generated/client";
import { readSettings } from "#lib/platform/settings/settings";

// Next.js loads this module once for each of its bundles; they share one pool.
const shared = globalThis as { mitjulDb?: PrismaClient };

const options = [
  // The adapter writes timestamps without a zone.
  "-c TimeZone=UTC",
  // The default assumes a spinning disk, which makes the planner scan a whole cycle for one reader's applicants.
  "-c random_page_cost=1.1",
  // Parallel workers for one request's query would take cores from concurrent requests.
  "-c max_parallel_workers_per_gather=0",
  // JIT compilation takes longer than any of these queries takes to run.
  "-c jit=off",
].join(" ");

shared.mitjulDb ??= new PrismaClient({
  adapter: new PrismaPg({ connectionString: readSettings().DATABASE_URL, options }),
  errorFormat: "minimal",
  transactionOptions: { maxWait: 30_000, timeout: 10 * 60_000 },
});

export const db: PrismaClient = shared.mitjulDb;
