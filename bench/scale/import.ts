import { createReadStream, openAsBlob } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { parse } from "csv-parse";
import { from as copyFrom } from "pg-copy-streams";
import { SAMPLES } from "#lib/features/samples/samples";
import { writeApplicants } from "./applicants.ts";
import type { Deployment } from "./deployment.ts";
import { logProgress, measureSeconds, toTwoDecimals } from "./measure.ts";

export interface Cycle {
  id: string;
  path: string;
  applicants: number;
}

const UNINDEXED_ENTRY_QUERY = `SELECT FROM "SearchEntry" WHERE NOT indexed LIMIT 1`;

/** Returns the seconds to parse the CSV and COPY it into a plain table, the lower bound for an import. */
async function measureCopy({ db }: Deployment, path: string): Promise<number> {
  await db.query("CREATE TABLE plain (id text, name text, role text, question text, answer text)");
  const [seconds] = await measureSeconds(() =>
    pipeline(
      createReadStream(path),
      parse({ from: 2 }),
      async function* (rows: AsyncIterable<string[]>) {
        for await (const row of rows) yield `${row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join()}\n`;
      },
      db.query(copyFrom("COPY plain FROM STDIN (FORMAT csv)")),
    ),
  );
  await db.query("DROP TABLE plain");
  return seconds;
}

export async function importApplicants(
  deployment: Deployment,
  applicants: number,
  seed: number,
): Promise<{ cycle: Cycle; [metric: string]: unknown }> {
  const { admin, db } = deployment;
  const file = join(deployment.directory, "applicants.csv");
  logProgress("writing the table");
  await writeApplicants(file, applicants, seed);
  const table = await openAsBlob(file);
  logProgress("parsing and copying it");
  const copySeconds = await measureCopy(deployment, file);

  logProgress("importing it");
  const [uploadSeconds, { uploadId }] = await measureSeconds(() =>
    admin.upload<{ uploadId: string }>("/api/uploads", table),
  );
  const [pagePath, request] = [`/import/${uploadId}`, { uploadId, options: {} }];
  const [previewSeconds] = await measureSeconds(() => admin.callAction(pagePath, "previewTableAction", request));
  const into = { name: "Scale", blind: true, companies: [...SAMPLES.ko.companies, ...SAMPLES.en.companies] };
  const [importSeconds, path] = await measureSeconds(() =>
    admin.callAction<string>(pagePath, "importTableAction", { ...request, into }),
  );
  logProgress("waiting for the work that follows an import");
  const [backgroundSeconds] = await measureSeconds(async () => {
    while ((await db.query(UNINDEXED_ENTRY_QUERY)).rowCount) await sleep(250);
  });
  await rm(file);

  const flags = await db.query(`SELECT kind, count(DISTINCT "applicantId")::int FROM "Flag" GROUP BY kind`);
  return {
    cycle: { id: basename(path), path, applicants },
    csvMegabytes: toTwoDecimals(table.size / 1e6),
    importRatio: toTwoDecimals(importSeconds / copySeconds),
    importSeconds: toTwoDecimals(importSeconds),
    copySeconds: toTwoDecimals(copySeconds),
    uploadSeconds: toTwoDecimals(uploadSeconds),
    previewSeconds: toTwoDecimals(previewSeconds),
    backgroundSeconds: toTwoDecimals(backgroundSeconds),
    flagged: Object.fromEntries(flags.rows.map(({ kind, count }) => [kind, count])),
  };
}
