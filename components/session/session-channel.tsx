/** Broadcasts the signed-in user's id to this browser's other tabs, or null after sign-out. */
const channel = typeof window === "undefined" ? undefined : new BroadcastChannel("mitjul-session");
let isSigningOut = false;

export const publishSignIn = (readerId: string): void => channel?.postMessage(readerId);

export function setSigningOut(value: boolean): void {
  isSigningOut = value;
}

/**
 * Returns whether the reader signed out. An expired session is not published, so that other tabs keep their unsaved
 * edits while their reader signs in again.
 */
export function publishSignOut(): boolean {
  if (!isSigningOut) return false;
  channel?.postMessage(null);
  isSigningOut = false;
  return true;
}

export function subscribeToReaderChange(readerId: string, listener: () => void, signal: AbortSignal): void {
  channel?.addEventListener("message", ({ data }) => data !== readerId && listener(), { signal });
}
