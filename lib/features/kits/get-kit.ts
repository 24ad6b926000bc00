import type { Language } from "#engines/essay/language";
import type { QuestionSet } from "#engines/result/analysis";
import { type Area, getRoleAreas } from "#engines/talent/talent-model";
import { buildApplicantAccessFilter } from "#lib/core/access/access-scope";
import { type Actor, authorize, can } from "#lib/core/access/permissions";
import { formatDay, parseDay } from "#lib/core/applicants/days";
import { loadApplicant } from "#lib/core/applicants/load-applicant";
import type { Cite } from "#lib/core/applicants/scorecard";
import { buildEntryAccessFilter, listApplicantRounds } from "#lib/core/applicants/select-applicants";
import { getCurrentForm } from "#lib/core/rounds/form";
import { listRounds, type Round, type RoundSummary } from "#lib/core/rounds/round";
import { getWeight } from "#lib/core/rounds/weights";
import { getCurrentTalent } from "#lib/features/talent/versions";
import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";
import { requireFound } from "#lib/platform/errors/require-found";
import { findKitRound } from "./find-kit-round.ts";
import { type KitQuestion, parseStoredQuestions, toVisibleQuestion } from "./stored-questions.ts";
import { partitionKitQuestions } from "./withhold-questions.ts";

export interface Kit {
  applicant: { id: string; code: string; name: string; role: string; revision: string; language: Language };
  cycle: { id: string; name: string };
  round: RoundSummary;
  /** The key of the round to read the applicant in. It is an earlier one if they have not reached `round` yet. */
  readingRound: string;
  day: string | null;
  version: number;
  /** The questions shared by all applicants for the role. */
  core: { area: Area["name"]; main: string; probes: string[] }[];
  personal: KitQuestion[];
  /** If true, `personal` omits the `withheldCount` stored questions that a model wrote. */
  optedOut: boolean;
  withheldCount: number;
  /** Questions from the result's question sets, sorted by `COVERAGE_ORDER`. */
  suggestions: (KitQuestion & { area?: Area["name"]; coverage: QuestionSet["coverage"] })[];
  /** Sentence texts. Sentence number n is at index n - 1. */
  sentences: string[];
}

const COVERAGE_ORDER = ["open", "unjudged", "answered"];

/** Matches the round's kits that `actor` can access, except those of applicants who will not be interviewed. */
const buildScheduledKitFilter = (actor: Actor, roundId: string): Prisma.KitWhereInput => ({
  roundId,
  AND: [
    { applicant: buildKitAccessFilter(actor, roundId) },
    { applicant: { entries: { none: { OR: [{ hasEnded: true }, { roundId, isActive: false }] } } } },
  ],
});

/** An evaluator needs an assignment in the round. A recruiter can prepare a kit before the applicant reaches it. */
const buildKitAccessFilter = (actor: Actor, roundId: string): Prisma.ApplicantWhereInput =>
  can(actor, "decide")
    ? buildApplicantAccessFilter(actor)
    : { entries: { some: { roundId, ...buildEntryAccessFilter(actor) } } };

/** Returns the kit for `findKitRound(round)`. Without `round`, it starts from the applicant's latest accessible round. */
export async function getKit(
  actor: Actor | undefined,
  applicantId: string,
  { round: roundKey, asEvaluator = false }: { round?: string; asEvaluator?: boolean } = {},
): Promise<Kit> {
  authorize(actor, "review");
  const { rounds, accessibleRounds } = await listApplicantRounds(actor, applicantId);
  const latestRound = requireFound(accessibleRounds.at(-1));
  const round = requireFound(findKitRound(rounds, roundKey ?? latestRound.key));
  const { row, cycle, code, name, maskText, essay, result } = await loadApplicant(
    actor,
    { id: applicantId, ...buildKitAccessFilter(actor, round.id) },
    "kit",
    { asEvaluator, blind: round.blind },
  );
  const [{ content: talent }, { weights }, saved] = await Promise.all([
    getCurrentTalent(cycle.id),
    getCurrentForm(round.id),
    db.kit.findFirst({ where: { applicantId, roundId: round.id } }),
  ]);
  const { language, revision, role } = essay;
  const roleAreas = getRoleAreas(talent, role);
  const core = roleAreas
    .filter(({ competency }) => getWeight(weights, competency) > 0)
    .map(({ name: area, questions: [{ main, probes }] }) => ({ area, main: main[language], probes: probes[language] }));

  const toCites = (sentences: number[]): Cite[] => [...new Set(sentences)].map((sentence) => ({ revision, sentence }));
  const suggestions = (result?.questions ?? []).flatMap((set): Kit["suggestions"] => {
    const area = talent.areas.find(({ id }) => id === set.area);
    // A result may predate the role's current competencies.
    if (area && !roleAreas.includes(area)) return [];
    const shared = {
      key: set.id,
      area: area?.name,
      coverage: set.coverage,
      cites: toCites([...set.sources, ...set.cites]),
    };
    if (set.status !== "ok") return [];
    if (set.origin === "model") return [{ ...shared, main: set.main, probes: [...set.probes, ...set.followups] }];
    // An extract duplicates the core question, so the area's other questions are suggested with its citations instead.
    return (area?.questions.slice(1) ?? []).map(({ main, probes }, index) => ({
      ...shared,
      key: `${set.id}:${index}`,
      main: main[language],
      probes: probes[language],
    }));
  });

  const { visible, withheld } = await partitionKitQuestions(row, parseStoredQuestions(saved?.questions));
  return {
    applicant: { id: applicantId, code, name, role, revision, language },
    cycle,
    round,
    readingRound: (accessibleRounds.includes(round) ? round : latestRound).key,
    day: formatDay(saved?.day),
    version: saved?.version ?? 0,
    core,
    optedOut: row.optedOut,
    withheldCount: withheld.length,
    personal: visible.map((question) => toVisibleQuestion(question, { readerId: actor.id, maskText })),
    suggestions: suggestions.sort((a, b) => COVERAGE_ORDER.indexOf(a.coverage) - COVERAGE_ORDER.indexOf(b.coverage)),
    sentences: essay.sentences.map(({ text }) => text),
  };
}

/**
 * Returns the kits that `actor` can access, by applicant ids or by interview day. Kits are printed for interviewers, so
 * they use the evaluators' view unless `withNames` is set.
 */
export async function getKits(
  actor: Actor | undefined,
  selector: { round?: string } & ({ ids: string[] } | { cycleId: string; day: string }),
  { withNames = false } = {},
): Promise<Kit[]> {
  authorize(actor, "review");
  const cycleFilter =
    "ids" in selector ? { applicants: { some: { id: { in: selector.ids } } } } : { id: selector.cycleId };
  const cycle = await db.cycle.findFirst({ where: cycleFilter, select: { id: true } });
  const round = cycle && findKitRound(await listRounds(cycle.id), selector.round);
  if (!round) return [];
  const applicants = await db.applicant.findMany({
    where:
      "ids" in selector
        ? { id: { in: selector.ids }, cycleId: round.cycleId, ...buildKitAccessFilter(actor, round.id) }
        : { kits: { some: { day: parseDay(selector.day), ...buildScheduledKitFilter(actor, round.id) } } },
    select: { id: true },
    orderBy: { position: "asc" },
  });
  return Promise.all(applicants.map(({ id }) => getKit(actor, id, { round: round.key, asEvaluator: !withNames })));
}

export async function listInterviewDays(
  actor: Actor | undefined,
  round: Pick<Round, "id" | "kind">,
): Promise<{ day: string; kits: number }[]> {
  authorize(actor, "review");
  if (round.kind !== "interview") return [];
  const days = await db.kit.groupBy({
    by: ["day"],
    where: buildScheduledKitFilter(actor, round.id),
    _count: true,
    orderBy: { day: "asc" },
  });
  return days.flatMap(({ day, _count }) => (day ? [{ day: formatDay(day) as string, kits: _count }] : []));
}
