import { listAccessibleRoles } from "#lib/core/access/access-scope";
import { type Actor, can } from "#lib/core/access/permissions";
import type { Round } from "#lib/core/rounds/round";
import { buildSearchFilter } from "#lib/core/search/search";
import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";
import { countApplicants, countEntries } from "./count-applicants.ts";
import { type Filter, PAGE_SIZE } from "./filter.ts";
import { buildListConditions, joinListConditions, type ListConditions } from "./select-applicants.ts";

interface PageRange {
  position?: { gt?: number; lt?: number };
  where?: Prisma.RoundEntryWhereInput;
  order?: Prisma.SortOrder;
  skip?: number;
  take?: number;
}

/** Lists the same applicants as `buildSelectionFilter`, from the table that is fastest for the filter. */
interface ApplicantListQuery {
  /** Returns the applicant ids in `range`, ordered by position. */
  findIds(range: PageRange): Promise<string[]>;
  getPage(pageNumber: number): Promise<{ ids: string[]; total: number }>;
}

/**
 * For an ordered page, Postgres scans the round until the page is full. Up to this many matches, fetching all is
 * faster.
 */
const FULL_FETCH_THRESHOLD = 2000;

export async function createApplicantListQuery(
  actor: Actor,
  round: Round,
  filter: Filter,
): Promise<ApplicantListQuery> {
  // An evaluator's list is always their queue: a search would let them probe the unmasked text.
  if (!can(actor, "browse"))
    return createTableQuery(round, joinListConditions(buildListConditions(actor, { reading: "mine" }, round)));
  const roleIds = (await listAccessibleRoles(actor, round.cycleId))
    .map(({ id }) => id)
    .filter((id) => id === (filter.role ?? id));
  const conditions = buildListConditions(actor, filter, round);
  const [roleId, entryConditions] = [{ in: roleIds }, joinListConditions(conditions)];
  if (filter.q) return createSearchQuery(round, { roleId, ...buildSearchFilter(filter.q) }, entryConditions);
  return createTableQuery(round, [{ roleId }, ...entryConditions], () => countFromCounters(round, roleIds, conditions));
}

/** Counts the matches from the counter tables. Returns undefined if counting the rows themselves is as fast. */
async function countFromCounters(
  { id: roundId, isFirst }: Round,
  roleIds: string[],
  { entryColumns, applicantColumns, relations }: ListConditions,
): Promise<number | undefined> {
  if (relations.length) return undefined;
  if (!applicantColumns.length) return countEntries(roundId, roleIds, ...entryColumns);
  const matchCount = await countApplicants(roleIds, ...applicantColumns);
  if (isFirst && !entryColumns.length) return matchCount;
  if (matchCount * 2 <= (await countApplicants(roleIds))) return undefined;
  // Most applicants match, so the join is smaller for those that do not.
  const exceptionCount = await db.roundEntry.count({
    where: {
      roundId,
      isActive: true,
      roleId: { in: roleIds },
      AND: entryColumns,
      applicant: { NOT: { AND: applicantColumns } },
    },
  });
  return (await countEntries(roundId, roleIds, ...entryColumns)) - exceptionCount;
}

function createTableQuery(
  { id: roundId }: Round,
  conditions: Prisma.RoundEntryWhereInput[],
  countMatches?: () => Promise<number | undefined>,
): ApplicantListQuery {
  const listFilter = { roundId, isActive: true, AND: conditions };
  const countRows = async (): Promise<number> => (await countMatches?.()) ?? db.roundEntry.count({ where: listFilter });
  async function findIds({ position, where = {}, order = "asc", ...range }: PageRange): Promise<string[]> {
    const query = { where: { position, AND: [listFilter, where] }, orderBy: { position: order }, ...range };
    return (await db.roundEntry.findMany({ ...query, select: { applicantId: true } })).map((row) => row.applicantId);
  }
  async function getPage(pageNumber: number): ReturnType<ApplicantListQuery["getPage"]> {
    const skip = (pageNumber - 1) * PAGE_SIZE;
    const [total, lastEntry] = await Promise.all([
      countRows(),
      db.roundEntry.findFirst({ where: { roundId }, orderBy: { position: "desc" }, select: { position: true } }),
    ]);
    if (skip >= total) return { ids: [], total };
    // If every applicant matches, positions are contiguous and the page can start at `skip` without an OFFSET.
    if (total === lastEntry?.position)
      return { ids: await findIds({ position: { gt: skip }, take: PAGE_SIZE }), total };
    const ids =
      total > FULL_FETCH_THRESHOLD
        ? await findIds({ skip, take: PAGE_SIZE })
        : (await findIds({})).slice(skip, skip + PAGE_SIZE);
    return { ids, total };
  }
  return { findIds, getPage };
}

function createSearchQuery(
  round: Round,
  searchFilter: Prisma.SearchEntryWhereInput,
  conditions: Prisma.RoundEntryWhereInput[],
): ApplicantListQuery {
  // Every applicant is in the first round, so that join is omitted where it would filter nothing.
  const buildEntryFilter = (AND: Prisma.RoundEntryWhereInput[]): Prisma.SearchEntryWhereInput =>
    AND.length || !round.isFirst
      ? { ...searchFilter, applicant: { entries: { some: { roundId: round.id, isActive: true, AND } } } }
      : searchFilter;
  async function findIds({ position, where, order = "asc", ...range }: PageRange): Promise<string[]> {
    const query = {
      where: { position, ...buildEntryFilter(conditions.concat(where ?? [])) },
      orderBy: { position: order },
      ...range,
    };
    return (await db.searchEntry.findMany({ ...query, select: { applicantId: true } })).map((row) => row.applicantId);
  }
  async function getPage(pageNumber: number): ReturnType<ApplicantListQuery["getPage"]> {
    const [ids, total] = await Promise.all([
      findIds({ skip: (pageNumber - 1) * PAGE_SIZE, take: PAGE_SIZE }),
      db.searchEntry.count({ where: buildEntryFilter(conditions) }),
    ]);
    return { ids, total };
  }
  return { findIds, getPage };
}
