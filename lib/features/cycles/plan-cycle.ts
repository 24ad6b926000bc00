import { z } from "zod";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { writeAuditedChange } from "#lib/core/audit/audit";
import { db } from "#lib/platform/db/client";

export const openingsSchema = z.object({ roleId: z.uuid(), openings: z.int().min(0).max(100_000).nullable() });

export async function setOpenings(
  actor: Actor | undefined,
  { roleId, openings }: z.infer<typeof openingsSchema>,
): Promise<void> {
  authorize(actor, "manageCycles");
  const role = await db.role.findUnique({ where: { id: roleId } });
  await writeAuditedChange(
    actor,
    "cycle",
    { cycleId: role?.cycleId, detail: { roleId, openings } },
    db.role.updateMany({ where: { id: roleId }, data: { openings } }),
  );
}
