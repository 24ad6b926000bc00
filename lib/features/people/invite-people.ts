import { z } from "zod";
import { type Actor, authorize } from "#lib/core/access/permissions";
import { writeAuditEvent } from "#lib/core/audit/audit";
import { issueLink } from "#lib/core/auth/links";
import { lockPeopleAsAdmin } from "#lib/core/auth/lock-people";
import { type Access, emailSchema, type Invitee, inviteeSchema } from "#lib/core/auth/person";
import { db } from "#lib/platform/db/client";
import type { Prisma } from "#lib/platform/db/generated/client";
import { needsLink, PERSON_INCLUDE, type PersonRow } from "./list-people.ts";
import {
  describeAccess,
  isSameAccess,
  joinCompanyIds,
  resolveAccess,
  type StoredAccess,
  setAccess,
} from "./resolve-access.ts";

export const MAX_INVITEES = 10_000;

const choiceSchema = z.object({
  /** The existing users whose role or companies are changed. All others keep their access. */
  acceptedEmails: z.array(emailSchema).max(MAX_INVITEES),
  /** If true, users with unchanged access who have not joined yet get a new link, which revokes the previous one. */
  renewLinks: z.boolean(),
});
export type InvitationChoice = z.infer<typeof choiceSchema>;

export const invitationSchema = z.object({
  invitees: z.array(inviteeSchema).max(MAX_INVITEES),
  choice: choiceSchema.optional(),
});

export type Invitation = z.infer<typeof invitationSchema>;

export interface AccessDifference {
  name: string;
  email: string;
  before: Access;
  after: Access;
}

/** Nothing was changed: send `invitees` again with a choice. */
export interface InvitationReview {
  status: "review";
  invitees: Invitee[];
  differences: AccessDifference[];
  newCount: number;
  /** The number of users with unchanged access who have not joined yet. */
  pendingCount: number;
}

export interface InvitationResult {
  status: "done";
  links: { name: string; email: string; link: string }[];
  changedCount: number;
  unchangedCount: number;
}

/** The response of `/api/roster`. `csv` lists the links, for a mail merge. */
export type InvitationReply = InvitationReview | (InvitationResult & { csv: string });

type InvitationStep = { invitee: Invitee; access: StoredAccess } & (
  | { kind: "new" }
  | { kind: "different" | "pending" | "unchanged"; user: PersonRow }
);

async function planStep(tx: Prisma.TransactionClient, actor: Actor, invitee: Invitee): Promise<InvitationStep> {
  const user = await tx.user.findUnique({ where: { email: invitee.email }, include: PERSON_INCLUDE });
  if (user && (!user.active || user.id === actor.id)) return { kind: "unchanged", invitee, user, access: user };
  const role = invitee.role ?? user?.role ?? "evaluator";
  const fallbackCompanies = user?.companies.length ? describeAccess(user).companies : [""];
  const companies = invitee.companies ?? fallbackCompanies;
  const access = await resolveAccess(tx, { role, companies }, invitee.email);
  if (!user) return { kind: "new", invitee, access };
  if (!isSameAccess(user, access)) return { kind: "different", invitee, user, access };
  return { kind: needsLink(user) ? "pending" : "unchanged", invitee, user, access };
}

async function applySteps(
  tx: Prisma.TransactionClient,
  actor: Actor,
  steps: InvitationStep[],
  choice?: InvitationChoice,
): Promise<InvitationResult> {
  const result: InvitationResult = { status: "done", links: [], changedCount: 0, unchangedCount: 0 };
  const acceptedEmails = new Set(choice?.acceptedEmails);
  for (const step of steps) {
    const { name, email } = step.invitee;
    const { role } = step.access;
    const isChanged = step.kind === "different" && acceptedEmails.has(email);
    if (step.kind !== "new" && !isChanged && !(step.kind === "pending" && choice?.renewLinks)) {
      result.unchangedCount++;
      continue;
    }
    const { id } = step.kind === "new" ? await tx.user.create({ data: { name, email, role } }) : step.user;
    await setAccess(tx, id, step.access);
    if (isChanged) result.changedCount++;
    const isLinkIssued = step.kind === "new" || needsLink(step.user);
    if (isLinkIssued) result.links.push({ name, email, link: await issueLink(tx, id) });
    const detail = {
      personId: id,
      role: isChanged ? role : undefined,
      invitedAs: isLinkIssued ? role : undefined,
      companyIds: joinCompanyIds(step.access),
    };
    await writeAuditEvent(actor, "changed", "person", { detail }, tx);
  }
  return result;
}

/**
 * Creates or updates users in one transaction; they can be assigned immediately. Without `choice`, it changes nothing
 * and returns a review if it would change an existing user's access or revoke their link.
 */
export async function invitePeople(
  actor: Actor | undefined,
  invitees: Invitee[],
  choice?: InvitationChoice,
): Promise<InvitationReview | InvitationResult> {
  authorize(actor, "managePeople");
  return db.$transaction(async (tx) => {
    await lockPeopleAsAdmin(tx, actor);
    const steps: InvitationStep[] = [];
    for (const invitee of new Map(invitees.map((entry) => [entry.email, entry])).values())
      steps.push(await planStep(tx, actor, invitee));
    const differences = steps.flatMap((step) => {
      if (step.kind !== "different") return [];
      const { user, access } = step;
      return { name: user.name, email: user.email, before: describeAccess(user), after: describeAccess(access) };
    });
    const countSteps = (kind: InvitationStep["kind"]): number => steps.filter((step) => step.kind === kind).length;
    const pendingCount = countSteps("pending");
    if (choice || !(differences.length || pendingCount)) return applySteps(tx, actor, steps, choice);
    return { status: "review", invitees, differences, newCount: countSteps("new"), pendingCount };
  });
}
