import { z } from "zod";
import { fetchJson } from "#components/hooks/http-client";
import { cardSchema } from "#lib/core/applicants/scorecard";
import type { OwnScorecard, ScorecardSave } from "#lib/features/review/save-scorecard";

const KEY_PREFIX = "scorecard ";
const REQUEST_TIMEOUT_MS = 10_000;

export const createClientTabId = (): string => Math.random().toString(36).slice(2);

/**
 * Includes the originating tab's `clientTabId` and `sequence`, so that another tab can send it without causing a conflict.
 */
const storedDraftSchema = z.object({
  card: cardSchema,
  version: z.int(),
  clientTabId: z.string().default(createClientTabId),
  sequence: z.int().default(0),
});
export type StoredDraft = z.infer<typeof storedDraftSchema>;

export interface DraftId {
  readerId: string;
  applicantId: string;
  round: string;
}

export const formatDraftKey = ({ readerId, applicantId, round }: DraftId): string =>
  `${KEY_PREFIX}${readerId} ${applicantId} ${round}`;

export function parseDraftKey(key: string): DraftId {
  const [, readerId = "", applicantId = "", round = ""] = key.split(" ");
  return { readerId, applicantId, round };
}

export const listDraftKeys = (storage: Storage = localStorage): string[] =>
  Object.keys(storage).filter((key) => key.startsWith(KEY_PREFIX));

export const readStoredDraft = (key: string): StoredDraft | undefined =>
  storedDraftSchema.safeParse(JSON.parse(localStorage.getItem(key) ?? "null")).data;

export function sendDraft(
  key: string,
  { version, ...draft }: StoredDraft,
  submit?: ScorecardSave["submit"],
): Promise<OwnScorecard & { saved: boolean }> {
  const { readerId, applicantId, round } = parseDraftKey(key);
  const save: ScorecardSave = { ...draft, round, baseVersion: version, submit };
  return fetchJson(`/api/applicants/${applicantId}/scorecard?${new URLSearchParams({ readerId })}`, {
    method: "PUT",
    body: JSON.stringify(save),
    signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
  });
}
