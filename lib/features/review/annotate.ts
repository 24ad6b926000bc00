import { z } from "zod";
import type { TextMasker } from "#engines/masking/masker";
import { getAnnotatedPartId } from "#engines/result/part-id";
import { requireAccessibleApplicant } from "#lib/core/access/access-scope";
import { type Actor, authorize, can } from "#lib/core/access/permissions";
import { loadApplicant } from "#lib/core/applicants/load-applicant";
import { restoreEditedText } from "#lib/core/applicants/restore-edited-text";
import { writeAuditedChange } from "#lib/core/audit/audit";
import { findCounterIdForPart } from "#lib/core/counters/quality-counters";
import { db } from "#lib/platform/db/client";
import type { Annotation } from "#lib/platform/db/generated/client";
import type { AnnotationKind } from "#lib/platform/db/generated/enums";
import { createUserTextSchema } from "#lib/platform/db/text";

const target = z.string().regex(/^[a-z\d:-]{1,60}$/);
const annotationBaseSchema = z.object({ revisionId: z.uuid(), resultId: z.uuid().nullable(), target });

export const annotationSchema = z.discriminatedUnion("kind", [
  annotationBaseSchema.extend({ kind: z.enum(["dismissal", "mark"]), sentence: z.int().positive() }),
  annotationBaseSchema.extend({ kind: z.literal("correction"), text: createUserTextSchema(2000).trim().min(1) }),
  annotationBaseSchema.extend({ kind: z.enum(["helpful", "unhelpful"]) }),
]);
export type NewAnnotation = z.infer<typeof annotationSchema>;

/** A correction supersedes nothing: corrections form a stack, so retracting one restores the previous one. */
const SUPERSEDED_KINDS: Record<AnnotationKind, AnnotationKind[]> = {
  dismissal: ["dismissal", "mark"],
  mark: ["dismissal", "mark"],
  correction: [],
  helpful: ["helpful", "unhelpful"],
  unhelpful: ["helpful", "unhelpful"],
};

/**
 * Stores `annotation` and retracts the actor's conflicting annotations on the same target. The result is not modified.
 */
export async function addAnnotation(actor: Actor | undefined, annotation: NewAnnotation): Promise<void> {
  authorize(actor, "review");
  const { revisionId, resultId, target, kind } = annotation;
  const revision = { id: revisionId, results: resultId ? { some: { id: resultId } } : undefined };
  const scope = await requireAccessibleApplicant(actor, { revisions: { some: revision } });
  const sentence = "sentence" in annotation ? annotation.sentence : null;
  const counterId =
    resultId && (await findCounterIdForPart(scope.cycleId, revisionId, resultId, getAnnotatedPartId(annotation)));
  const texts =
    annotation.kind === "correction" ? await restoreCorrection(actor, scope.applicantId, annotation) : undefined;
  // An author's repeated corrections of one part count once on the quality page.
  const isCounted =
    kind === "correction" &&
    (await db.annotation.count({
      where: { revisionId, target, kind, authorId: actor.id, counterId, retractedAt: null },
    })) > 0;
  await writeAuditedChange(
    actor,
    "annotation",
    { ...scope, detail: { kind } },
    db.annotation.updateMany({
      where: {
        revisionId,
        target,
        sentence,
        authorId: actor.id,
        kind: { in: SUPERSEDED_KINDS[kind] },
        retractedAt: null,
      },
      data: { retractedAt: new Date() },
    }),
    db.annotation.create({
      data: { ...annotation, ...texts, counterId: isCounted ? null : counterId, authorId: actor.id },
    }),
  );
}

/**
 * Returns `text` with masked spans restored from the previous correction, which the actor may have edited in the masked
 * view.
 */
async function restoreCorrection(
  actor: Actor,
  applicantId: string,
  { revisionId, target, text }: Extract<NewAnnotation, { kind: "correction" }>,
): Promise<Pick<Annotation, "text" | "typedText">> {
  const previousCorrection = await db.annotation.findFirst({
    where: { revisionId, target, kind: "correction", retractedAt: null },
    orderBy: { createdAt: "desc" },
  });
  const { maskText } = await loadApplicant(actor, { id: applicantId });
  const shown = previousCorrection && getVisibleText(actor, previousCorrection, maskText);
  const restored =
    previousCorrection?.text && shown
      ? restoreEditedText(text, [{ stored: previousCorrection.text, shown }], maskText)
      : text;
  return { text: restored, typedText: maskText(restored) === text ? null : text };
}

/** Returns an annotation's text in the view of `actor`. For its author, that is the text as submitted. */
export const getVisibleText = (
  actor: Actor,
  { text, typedText, authorId }: Annotation,
  maskText: TextMasker,
): string | null => (authorId === actor.id ? typedText : null) ?? (text && maskText(text));

/** Retracts an annotation. An actor with the `decide` permission can retract any; others only their own. */
export async function retractAnnotation(actor: Actor | undefined, id: string): Promise<void> {
  authorize(actor, "review");
  const where = { id, authorId: can(actor, "decide") ? undefined : actor.id };
  const scope = await requireAccessibleApplicant(actor, { revisions: { some: { annotations: { some: where } } } });
  const { kind } = await db.annotation.findUniqueOrThrow({ where: { id } });
  await writeAuditedChange(
    actor,
    "annotation",
    { ...scope, detail: { retracted: kind } },
    db.annotation.updateMany({ where: { ...where, retractedAt: null }, data: { retractedAt: new Date() } }),
  );
}
