import { hashKey } from "@tanstack/react-query";
import { isNotFoundError } from "#components/hooks/http-client";
import { backgroundSaves, openDrafts } from "./draft.tsx";
import { listDraftKeys, parseDraftKey, readStoredDraft, sendDraft } from "./draft-storage.tsx";

/** An expired session's drafts, by storage key. They exist only in this tab's memory until the next sign-in. */
const inMemoryDrafts = new Map<string, string>();

export function closeOpenDrafts(): void {
  for (const draft of openDrafts.values()) draft.close();
  openDrafts.clear();
  backgroundSaves.clear();
}

/** Deletes all drafts from memory and `localStorage`, and clears `sessionStorage`. */
export function discardDrafts(): void {
  closeOpenDrafts();
  inMemoryDrafts.clear();
  for (const key of listDraftKeys()) localStorage.removeItem(key);
  sessionStorage.clear();
}

function drainStorage(storage: Storage): void {
  for (const key of listDraftKeys(storage)) {
    inMemoryDrafts.set(key, storage.getItem(key) ?? "null");
    storage.removeItem(key);
  }
}

/** Moves every stored draft into memory, for the sign-in page. Returns the number of drafts in memory. */
export function moveDraftsToMemory(): number {
  closeOpenDrafts();
  drainStorage(sessionStorage);
  drainStorage(localStorage);
  sessionStorage.clear();
  return inMemoryDrafts.size;
}

/** Preserves the in-memory drafts across the redirect to the sign-on provider, which unloads the page. */
export function copyDraftsToSessionStorage(): void {
  for (const [key, value] of inMemoryDrafts) sessionStorage.setItem(key, value);
}

/**
 * Restores the drafts of `readerId` to `localStorage` after sign-in. Deletes other users' drafts and returns their
 * count.
 */
export function claimDrafts(readerId: string): number {
  drainStorage(sessionStorage);
  for (const [key, value] of inMemoryDrafts) if (localStorage.getItem(key) === null) localStorage.setItem(key, value);
  inMemoryDrafts.clear();
  const foreignKeys = listDraftKeys().filter((key) => parseDraftKey(key).readerId !== readerId);
  for (const key of foreignKeys) localStorage.removeItem(key);
  return foreignKeys.length;
}

/** Sends the draft stored under `key`. Returns true if it was deleted because the response was 404. */
async function sendStoredDraft(key: string): Promise<boolean> {
  const [serialized, draft] = [localStorage.getItem(key), readStoredDraft(key)];
  try {
    const reply = draft && (await sendDraft(key, draft));
    // The same card may already be stored, by a save whose response was lost. `hashKey` ignores key order.
    const isOnServer = reply?.saved || hashKey([reply?.card]) === hashKey([draft?.card]);
    // Another tab may have changed the stored draft during the request.
    if (isOnServer && localStorage.getItem(key) === serialized) localStorage.removeItem(key);
    if (draft && reply && isOnServer) {
      backgroundSaves.set(key, reply);
      openDrafts.get(key)?.acknowledge(draft, reply);
    }
    return false;
  } catch (error) {
    if (!isNotFoundError(error)) return false;
    localStorage.removeItem(key);
    openDrafts.delete(key);
    return true;
  }
}

/** Sends every unsent draft, including closed tabs' drafts. `deletedCount` counts those deleted after a 404. */
export async function sendUnsentDrafts(): Promise<{ unsentKeys: string[]; deletedCount: number }> {
  const outcomes = await Promise.all(
    listDraftKeys().map(async (key) => {
      const draft = openDrafts.get(key);
      if (!draft?.isSavable) return sendStoredDraft(key);
      return !(await draft.save()) && !openDrafts.has(key);
    }),
  );
  return { unsentKeys: listDraftKeys(), deletedCount: outcomes.filter(Boolean).length };
}
