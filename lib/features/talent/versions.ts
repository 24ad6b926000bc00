import type { Language } from "#engines/essay/language";
import { serializeAnalysisInputs, type TalentModel, talentModelSchema } from "#engines/talent/talent-model";
import { db } from "#lib/platform/db/client";

export interface TalentVersion {
  id: string;
  version: number;
  content: TalentModel;
}

// Versions are immutable, so each is parsed once.
const versionCache = new Map<string, TalentVersion>();

export async function getTalentVersion(id: string): Promise<TalentVersion> {
  const cached = versionCache.get(id);
  if (cached) return cached;
  const { version, content } = await db.talentModel.findUniqueOrThrow({ where: { id } });
  versionCache.set(id, { id, version, content: talentModelSchema.parse(content) });
  return getTalentVersion(id);
}

/** Returns the cycle's talent model versions, newest first. There is always at least one. */
export async function listTalentVersions(cycleId: string): Promise<[TalentVersion, ...TalentVersion[]]> {
  const rows = await db.talentModel.findMany({
    where: { cycleId },
    orderBy: { version: "desc" },
    select: { id: true },
  });
  return (await Promise.all(rows.map(({ id }) => getTalentVersion(id)))) as [TalentVersion];
}

export const getCurrentTalent = async (cycleId: string): Promise<TalentVersion> =>
  (await listTalentVersions(cycleId))[0];

/** Returns the ids of the versions that give the same analysis as the current one, including its own. */
export async function listUpToDateTalentIds(cycleId: string): Promise<string[]> {
  const versions = await listTalentVersions(cycleId);
  const currentInputs = serializeAnalysisInputs(versions[0].content);
  return versions.filter(({ content }) => serializeAnalysisInputs(content) === currentInputs).map(({ id }) => id);
}

/**
 * Returns the latest definition of every competency in `versions`. Removed ones are included, because ratings still
 * refer to them.
 */
export function listAllCompetencies(versions: TalentVersion[]): TalentModel["competencies"] {
  const byId = Map.groupBy(
    versions.flatMap(({ content }) => content.competencies),
    ({ id }) => id,
  );
  return [...byId.values()].flatMap((definitions) => definitions[0] ?? []);
}

/** The name of each competency and area, by id. */
export type PartNames = Record<"competencies" | "areas", Record<string, string>>;

export function getPartNames(versions: TalentVersion[], locale: Language): PartNames {
  const getNamesById = (kind: keyof PartNames): Record<string, string> =>
    Object.fromEntries(
      versions.toReversed().flatMap(({ content }) => content[kind].map(({ id, name }) => [id, name[locale]])),
    );
  return { competencies: getNamesById("competencies"), areas: getNamesById("areas") };
}
