"use server";

import { refresh } from "next/cache";
import { z } from "zod";
import { selectionSchema } from "#lib/core/applicants/filter";
import { assignReaders, assignSchema } from "#lib/features/assignments/assign";
import { conflictSchema, recordConflictOfInterest } from "#lib/features/assignments/record-conflict";
import { decideApplicants, decisionSchema } from "#lib/features/decisions/decide";
import { previewDecision } from "#lib/features/decisions/preview-decision";
import { kitEditSchema, saveKit } from "#lib/features/kits/save-kit";
import { addAnnotation, annotationSchema, retractAnnotation } from "#lib/features/review/annotate";
import { confirmPairing, flagVerdictSchema, setFlagVerdict } from "#lib/features/review/flags";
import { maskPreviewSchema, previewMaskedText } from "#lib/features/review/preview-masked";
import { resolveSelection } from "#lib/features/review/resolve-selection";
import { actionClient } from "../server/action-client.ts";

export const assignReadersAction = actionClient
  .inputSchema(assignSchema)
  .action(({ ctx, parsedInput }) => assignReaders(ctx.actor, parsedInput).finally(refresh));

export const declareConflictAction = actionClient
  .inputSchema(conflictSchema)
  .action(({ ctx, parsedInput }) => recordConflictOfInterest(ctx.actor, parsedInput));

export const addAnnotationAction = actionClient
  .inputSchema(annotationSchema)
  .action(({ ctx, parsedInput }) => addAnnotation(ctx.actor, parsedInput));

export const previewMaskedTextAction = actionClient
  .inputSchema(maskPreviewSchema)
  .action(({ ctx, parsedInput }) => previewMaskedText(ctx.actor, parsedInput));

export const retractAnnotationAction = actionClient
  .inputSchema(z.uuid())
  .action(({ ctx, parsedInput }) => retractAnnotation(ctx.actor, parsedInput));

export const resolveSelectionAction = actionClient
  .inputSchema(selectionSchema)
  .action(({ ctx, parsedInput }) => resolveSelection(ctx.actor, parsedInput));

export const previewDecisionAction = actionClient
  .inputSchema(selectionSchema)
  .action(({ ctx, parsedInput }) => previewDecision(ctx.actor, parsedInput));

export const decideApplicantsAction = actionClient
  .inputSchema(decisionSchema)
  .action(({ ctx, parsedInput }) => decideApplicants(ctx.actor, parsedInput).finally(refresh));

export const saveKitAction = actionClient
  .inputSchema(kitEditSchema)
  .action(({ ctx, parsedInput }) => saveKit(ctx.actor, parsedInput).finally(refresh));

export const setFlagVerdictAction = actionClient
  .inputSchema(flagVerdictSchema)
  .action(({ ctx, parsedInput }) => setFlagVerdict(ctx.actor, parsedInput));

export const confirmPairingAction = actionClient
  .inputSchema(selectionSchema)
  .action(({ ctx, parsedInput }) => confirmPairing(ctx.actor, parsedInput).finally(refresh));
