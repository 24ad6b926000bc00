import { type NumberedApplication, type Result, toNumberedApplication } from "#engines/result/result";
import { pickReadingFields, type ReadingField } from "#engines/result/stages";
import { type Area, type Competency, findPreviousDefinition, getRoleCompetencies } from "#engines/talent/talent-model";
import { type Actor, authorize, can } from "#lib/core/access/permissions";
import { getViewCode } from "#lib/core/applicants/applicant-view";
import type { Filter } from "#lib/core/applicants/filter";
import { loadApplicant } from "#lib/core/applicants/load-applicant";
import { canSeeUnmasked } from "#lib/core/applicants/resolve-view";
import {
  filterVisibleScorecards,
  type VisibleScorecard,
  WITH_SUBMISSION,
} from "#lib/core/applicants/scorecard-visibility";
import { listApplicantRounds } from "#lib/core/applicants/select-applicants";
import { getCurrentForm, type RoundForm } from "#lib/core/rounds/form";
import { type RoundSummary, selectRound } from "#lib/core/rounds/round";
import { getWeight } from "#lib/core/rounds/weights";
import { countQueue, type QueueCounts } from "#lib/features/assignments/get-queues";
import { listVisibleDecisions, type VisibleDecision } from "#lib/features/decisions/list-visible-decisions";
import { findKitRound } from "#lib/features/kits/find-kit-round";
import { getVisibleCase, type VisibleCase } from "#lib/features/screening/get-case";
import { listAllCompetencies, listTalentVersions } from "#lib/features/talent/versions";
import { db } from "#lib/platform/db/client";
import type { AnnotationKind } from "#lib/platform/db/generated/enums";
import { getVisibleText } from "./annotate.ts";
import { findNeighbours, type Neighbours } from "./find-neighbours.ts";
import { listVisibleFlags, type VisibleFlag } from "./flags.ts";
import { type OwnScorecard, toOwnScorecard } from "./save-scorecard.ts";

export interface VisibleAnnotation {
  id: string;
  kind: AnnotationKind;
  target: string;
  sentence: number | null;
  text: string | null;
  author: string;
  retractable: boolean;
}

export interface Reading {
  id: string;
  name: string;
  /** The id that blind readers and printed kits show, if it differs from the one that this reader sees. */
  blindId?: string;
  cycle: { id: string; name: string; sample: boolean };
  round: RoundSummary;
  /** The rounds that the applicant is in, and that this reader can open. */
  rounds: RoundSummary[];
  /** The interview round whose kit this reader can open from `round`. */
  kitRound?: RoundSummary;
  form: RoundForm;
  talentModelId: string;
  /** The applicant's state in `round`. `hasEnded` is true if they are out of the cycle; `score` is only for deciders. */
  entry: { hasEnded: boolean; score: number | null };
  /** Whether any round's evaluators get the masked view. */
  hasBlindRound: boolean;
  readerId: string;
  canDecide: boolean;
  canManage: boolean;
  canInspect: boolean;
  flags: VisibleFlag[];
  /** The CV's hidden text. It is not masked, so it is set only if `canSeeUnmasked(actor)`. */
  hiddenText?: string;
  neighbours: Neighbours;
  queue: QueueCounts;
  analysis: "queued" | "failed" | "settled" | "optedOut";
  revisionId: string;
  resultId: string | null;
  application: NumberedApplication;
  /** Undefined until the applicant has a result. */
  findings?: Pick<Result, ReadingField>;
  /**
   * The competencies of all talent model versions. `rated` is true for those that the current version assigns to the
   * role, and that the form includes. `analyzedDefinition` is set if the findings follow an earlier definition.
   */
  competencies: (Omit<Competency, "cues"> & { rated: boolean; analyzedDefinition?: Competency["definition"] })[];
  areas: Pick<Area, "id" | "name">[];
  screening?: VisibleCase;
  annotations: VisibleAnnotation[];
  own: OwnScorecard & { assigned: boolean; hasConflict: boolean };
  others: { hidden: boolean; cards: VisibleScorecard[] };
  /** Newest first, in all rounds. */
  decisions: VisibleDecision[];
}

export async function getReading(
  actor: Actor | undefined,
  id: string,
  listFilter: Filter,
  { isPrefetch = false } = {},
): Promise<Reading> {
  authorize(actor, "review");
  const { rounds, accessibleRounds } = await listApplicantRounds(actor, id);
  const round = selectRound(accessibleRounds, listFilter.round);
  const { row, cycle, code, name, maskText, essay, revision, revisionId, resultId, result, analysis } =
    await loadApplicant(actor, { id }, "applicant", { blind: round.blind, isPrefetch });
  const canDecide = can(actor, "decide");
  const hasBlindRound = rounds.some(({ blind }) => blind);
  const blindId = canDecide && hasBlindRound ? getViewCode(row, "masked") : code;
  const kitRound = findKitRound(rounds, round.key);

  const [flags, versions, assignments, annotations, decisions, queue, neighbours, form, entry] = await Promise.all([
    listVisibleFlags(actor, row),
    listTalentVersions(cycle.id),
    db.assignment.findMany({ where: { applicantId: id }, ...WITH_SUBMISSION }),
    db.annotation.findMany({
      where: {
        revisionId,
        retractedAt: null,
        OR: [{ kind: { notIn: ["helpful", "unhelpful"] } }, { authorId: actor.id, resultId }],
      },
      include: { author: { select: { name: true } } },
      orderBy: { createdAt: "asc" },
    }),
    canDecide ? listVisibleDecisions(id, rounds) : [],
    countQueue(actor, round.id),
    findNeighbours(actor, round, listFilter, row.position),
    getCurrentForm(round.id),
    db.roundEntry.findFirstOrThrow({ where: { applicantId: id, roundId: round.id } }),
  ]);

  const rated = getRoleCompetencies(versions[0].content, essay.role).map((competency) => competency.id);
  const analyzedTalent = versions.find((version) => version.id === row.talentModelId)?.content;
  const ownAssignments = assignments.filter(({ reviewerId }) => reviewerId === actor.id);
  const ownAssignment = ownAssignments.find(({ roundId }) => roundId === round.id);
  return {
    id,
    name,
    blindId: blindId === code ? undefined : blindId,
    cycle,
    round,
    rounds: accessibleRounds,
    kitRound: canDecide || kitRound === round ? kitRound : undefined,
    form,
    talentModelId: versions[0].id,
    entry: { hasEnded: entry.hasEnded, score: canDecide ? entry.score : null },
    hasBlindRound,
    readerId: actor.id,
    canDecide,
    canManage: can(actor, "manageCycles"),
    canInspect: can(actor, "inspect"),
    flags,
    hiddenText: canSeeUnmasked(actor) ? revision.answers.at(-1)?.omissions?.hiddenText : undefined,
    neighbours,
    queue,
    analysis: row.optedOut ? "optedOut" : row.queuedRunId ? "queued" : row.outcome === "failed" ? "failed" : "settled",
    revisionId,
    resultId,
    application: toNumberedApplication(code, essay),
    findings: result && pickReadingFields(result),
    competencies: listAllCompetencies(versions).map(({ cues: _cues, ...competency }) => ({
      ...competency,
      analyzedDefinition: findPreviousDefinition(analyzedTalent, competency, essay.language),
      rated: rated.includes(competency.id) && getWeight(form.weights, competency.id) > 0,
    })),
    areas: (analyzedTalent?.areas ?? []).map(({ id, name }) => ({ id, name })),
    screening: await getVisibleCase(actor, { row, analysis, resultId, revisionId }),
    // Annotations are omitted after an opt-out, because a correction paraphrases model output.
    annotations: (row.optedOut ? [] : annotations).map((annotation) => ({
      id: annotation.id,
      kind: annotation.kind,
      target: annotation.target,
      sentence: annotation.sentence,
      text: getVisibleText(actor, annotation, maskText),
      author: annotation.author.name,
      retractable: canDecide || annotation.authorId === actor.id,
    })),
    own: {
      ...toOwnScorecard(ownAssignment, revision.hash),
      assigned: Boolean(ownAssignment?.assignedAt),
      hasConflict: ownAssignments.some(({ conflict }) => conflict !== null),
    },
    others: filterVisibleScorecards(actor, assignments, round, { maskText, revisionHash: revision.hash }),
    decisions,
  };
}
