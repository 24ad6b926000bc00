import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { db } from "#lib/platform/db/client";
import { ENGLISH } from "#testing/applicants";
import { storeCycle } from "../store-cycle.ts";

test("the migration marks only ids derived from generic CV file names as generated", async () => {
  const generic = ["CV-3fa29c1b", "Resume 2026", "CV (1", "이력서2", "abc"];
  const fromCvs = [...generic, "0412", "A-1"].map((id) => ({ id, name: "", role: "", answers: [], cv: `CV of ${id}` }));
  const cycleId = await storeCycle({ name: "Old", sample: false }, [...fromCvs, { ...ENGLISH, id: "CV-7" }]);
  const migration = await readFile("prisma/migrations/014.do.generated-cv-ids.sql", "utf8");
  // A later migration renames the column.
  await db.$executeRawUnsafe(migration.replaceAll(/\bcode\b/g, '"externalId"'));
  const marked = await db.applicant.findMany({
    where: { cycleId, hasGeneratedId: true },
    orderBy: { position: "asc" },
  });
  expect(marked.map(({ externalId }) => externalId)).toEqual(generic);
});
