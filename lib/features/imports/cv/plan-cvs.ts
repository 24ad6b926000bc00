import type { Application } from "#engines/essay/revision";
import { isSameName } from "#engines/masking/cv-name/name-match";
import { type Cv, containsName, generateId, hashCvText, resolveName, toApplication } from "./cv.ts";
import type { CvMatch, StoredApplicant } from "./match-cvs.ts";
import type { Confirmation, CvQuestion, RejectedFile } from "./request.ts";

export interface Attachment {
  cv: Cv;
  /** The stored applicant's id in the employer's table. */
  externalId: string;
  /** The CV's certain or confirmed spellings of the name. The first becomes the name of an applicant who has none. */
  names: string[];
}

export interface CvPlan {
  additions: Application[];
  attachments: Attachment[];
  /** The number of new applicants' files whose text is already in the cycle. */
  duplicateCount: number;
  skipped: RejectedFile[];
  /** Includes the confirmed questions. */
  questions: CvQuestion[];
  isConfirmed: boolean;
}

export interface PlanOptions {
  storedIds: Set<string>;
  /** The hash of each stored applicant's current CV, by id. */
  textHashes: Map<string, string>;
  confirmations: Confirmation[];
  canAdd: boolean;
  /** The admin typed the applicant's id. */
  isIdTyped: boolean;
}

const EXCERPT_LIMITS = { lines: 40, characters: 1500 };

/** Returns the action for each match, and the questions that an admin must confirm first. */
export function planCvs(matches: CvMatch[], options: PlanOptions): CvPlan {
  const { storedIds, textHashes, canAdd, isIdTyped } = options;
  const confirmations = new Map(options.confirmations.map((confirmation) => [confirmation.key, confirmation]));
  const knownHashes = new Set(textHashes.values());
  // A file with an id takes precedence over a copy of it that has none.
  for (const { cv, applicant } of matches) if (applicant || cv.path.id) knownHashes.add(hashCvText(cv.text));
  const newIds = new Set<string>();
  const plan: CvPlan = {
    additions: [],
    attachments: [],
    duplicateCount: 0,
    skipped: [],
    questions: [],
    isConfirmed: true,
  };

  for (const { cv, index, applicant } of matches) {
    const textHash = hashCvText(cv.text);
    const isStored = storedIds.has(generateId(cv)) || (!cv.path.id && knownHashes.has(textHash));
    if (!applicant && isStored) {
      plan.duplicateCount++;
      continue;
    }
    const resolved = resolveName(cv);
    const isIdentical = applicant && textHashes.get(applicant.id) === textHash;
    const reason = isIdentical ? undefined : findConfirmationReason(cv, applicant, isIdTyped);
    let action: Confirmation["action"] = applicant ? "attach" : "add";
    let names = resolved.isCertain ? [resolved.name, ...resolved.aliases] : [];
    if (reason) {
      const question: CvQuestion = {
        key: `${index}:${reason}:${applicant?.id ?? ""}`,
        file: cv.file,
        reason,
        applicant: applicant && { id: applicant.id, name: applicant.name, hasCv: textHashes.has(applicant.id) },
        actions: listActions(cv, reason, applicant, canAdd),
        candidates: [...new Set([resolved.name, ...resolved.candidates])].filter(Boolean),
        excerpt: cv.text
          .slice(0, EXCERPT_LIMITS.characters)
          .toWellFormed()
          .split(/\n+/, EXCERPT_LIMITS.lines)
          .join("\n"),
      };
      plan.questions.push(question);
      const confirmation = confirmations.get(question.key);
      if (!confirmation || !question.actions.includes(confirmation.action)) {
        plan.isConfirmed = false;
        continue;
      }
      action = confirmation.action;
      names = [confirmation.name, ...(confirmation.name === resolved.name ? resolved.aliases : [])];
    }

    if (action === "skip") plan.skipped.push({ file: cv.file, problem: { code: "cvSkipped" } });
    else if (applicant && action === "attach") plan.attachments.push({ cv, externalId: applicant.id, names });
    else {
      const [name = "", ...aliases] = names;
      const application = toApplication(cv, { name, aliases }, !!applicant || storedIds.has(cv.path.id ?? ""));
      if (storedIds.has(application.id) || newIds.has(application.id)) plan.duplicateCount++;
      else plan.additions.push(application);
      newIds.add(application.id);
    }
  }
  return plan;
}

const isNamedIn = ({ detected }: Cv, name: string): boolean =>
  [detected.name, ...detected.aliases].some((spelling) => isSameName(spelling, name));

function findConfirmationReason(
  cv: Cv,
  applicant: StoredApplicant | undefined,
  isIdTyped: boolean,
): CvQuestion["reason"] | undefined {
  if (applicant?.hasGeneratedId && !isIdTyped) return "generatedId";
  const resolved = resolveName(cv);
  if (!applicant?.name) return resolved.isCertain ? undefined : "uncertainName";
  const { detected } = cv;
  if (isNamedIn(cv, applicant.name)) return undefined;
  if (detected.isCertain) return "differentName";
  if (containsName(cv, applicant.name) || detected.candidates.some((name) => isSameName(name, applicant.name)))
    return undefined;
  if (resolved.isCertain && !isSameName(resolved.name, applicant.name)) return "differentName";
  // The CV may spell the name in a way that the table's name does not mask.
  return detected.name ? "absentName" : undefined;
}

function listActions(
  cv: Cv,
  reason: CvQuestion["reason"],
  applicant: StoredApplicant | undefined,
  canAdd: boolean,
): Confirmation["action"][] {
  if (!applicant) return ["add", "skip"];
  const isLikelySamePerson = reason === "uncertainName" || isNamedIn(cv, applicant.name);
  const actions: Confirmation["action"][] = isLikelySamePerson ? ["attach", "skip"] : ["skip", "attach"];
  return canAdd ? [...actions, "add"] : actions;
}
