import { z } from "zod";
import { findProhibitedTopic } from "#engines/policy/rules";
import { syncLanguages } from "#engines/talent/sync-languages";
import {
  defaultTalentModel,
  getProhibitedCategories,
  type TalentModel,
  talentModelSchema,
} from "#engines/talent/talent-model";
import { listAccessibleRoles } from "#lib/core/access/access-scope";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { lockCycle } from "#lib/core/applicants/lock-cycle";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { db } from "#lib/platform/db/client";
import { UserError } from "#lib/platform/errors/user-error";
import ncs from "../../../engines/talent/ncs-talent-model.json" with { type: "json" };
import { listTalentVersions } from "./versions.ts";

export const talentEditSchema = z.object({
  cycleId: z.uuid(),
  baseVersion: z.int(),
  content: talentModelSchema,
  languageChoices: z.record(z.string(), z.boolean()).optional(),
});

export type TalentEdit = z.infer<typeof talentEditSchema>;

export interface TalentHistory {
  roles: string[];
  versions: { version: number; author: string | null; createdAt: Date; content: TalentModel }[];
  presets: Record<"default" | "ncs", TalentModel>;
}

export async function getTalentHistory(actor: Actor | undefined, cycleId: string): Promise<TalentHistory> {
  authorize(actor, "manageCycles");
  const roles = await listAccessibleRoles(actor, cycleId);
  const rows = await db.talentModel.findMany({
    where: { cycleId },
    orderBy: { version: "desc" },
    include: { author: true },
  });
  return {
    roles: [...new Set(roles.map(({ title }) => title))],
    versions: rows.map(({ version, author, createdAt, content }) => ({
      version,
      author: author?.name ?? null,
      createdAt,
      content: talentModelSchema.parse(content),
    })),
    presets: { default: defaultTalentModel, ncs: talentModelSchema.parse(ncs) },
  };
}

/**
 * Appends a talent model version, after copying each single-language edit to the other language. Throws
 * `prohibitedQuestion` if a core question fails the policy rules, and `changedMeanwhile` if `baseVersion` is stale.
 */
export async function saveTalent(
  actor: Actor | undefined,
  { cycleId, baseVersion, content: edited, languageChoices }: TalentEdit,
): Promise<void> {
  authorize(actor, "manageCycles");
  await listAccessibleRoles(actor, cycleId);
  const versions = (await listTalentVersions(cycleId)).map((version) => version.content);
  const content = syncLanguages(edited, versions, languageChoices);
  const questions = content.areas
    .flatMap((area) => area.questions)
    .flatMap(({ main, probes }) => [main.ko, main.en, ...probes.ko, ...probes.en]);
  for (const question of questions) {
    const category = findProhibitedTopic(question, getProhibitedCategories(content));
    if (category) throw new UserError("prohibitedQuestion", { question, topic: category.id });
  }
  await db.$transaction(async (tx) => {
    await lockCycle(tx, cycleId);
    const { _max: latest } = await tx.talentModel.aggregate({ where: { cycleId }, _max: { version: true } });
    if (latest.version !== baseVersion) throw new UserError("changedMeanwhile");
    const version = baseVersion + 1;
    await tx.talentModel.create({ data: { cycleId, version, content, authorId: actor.id } });
    await writeAuditEvent(actor, "changed", "talent", { cycleId, detail: { version } }, tx);
  });
}
