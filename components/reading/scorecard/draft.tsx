import { isClientError, isNotFoundError } from "#components/hooks/http-client";
import type { Card } from "#lib/core/applicants/scorecard";
import type { OwnScorecard, ScorecardSave } from "#lib/features/review/save-scorecard";
import { createClientTabId, readStoredDraft, type StoredDraft, sendDraft } from "./draft-storage.tsx";

export interface DraftState extends OwnScorecard {
  status: "saved" | "saving" | "offline" | "refused" | "conflict";
  errorMessage?: string;
  /** The version that another tab saved. Set when `status` is "conflict". */
  remoteCard?: OwnScorecard;
}

const SAVE_DEBOUNCE_MS = 400;
const RETRY_DELAY_MS = 2000;

/** This tab's drafts, by storage key. */
export const openDrafts = new Map<string, Draft>();

/** The replies to stored drafts that were sent in the background. A page that loaded meanwhile has an older card. */
export const backgroundSaves = new Map<string, OwnScorecard>();

/**
 * Autosaves one scorecard. It is a store outside React, so that saving continues after navigation to the next
 * applicant. Unsaved changes are written to `localStorage`, so that closing the tab loses none.
 */
export class Draft {
  state: DraftState;
  readonly #key: string;
  readonly #clientTabId = createClientTabId();
  readonly #listeners = new Set<() => void>();
  #sequence = 0;
  #isClosed = false;
  #restoredTabId?: string;
  #saveQueue: Promise<boolean> = Promise.resolve(true);
  #timer?: ReturnType<typeof setTimeout>;

  constructor(key: string, { card, version, submittedCard, outdatedBy }: OwnScorecard) {
    this.#key = key;
    this.state = { card, version, submittedCard, outdatedBy, status: "saved" };
  }

  subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** Restores an unsent draft from `localStorage`, or else adopts a newer server version. */
  reconcile(loaded: OwnScorecard): void {
    const sent = backgroundSaves.get(this.#key);
    const { card, version, submittedCard, outdatedBy } = sent && sent.version > loaded.version ? sent : loaded;
    // Replacing the application does not change the version.
    if (version >= this.state.version) this.#setState({ submittedCard, outdatedBy });
    if (this.state.status !== "saved") return;
    const storedDraft = readStoredDraft(this.#key);
    if (storedDraft) {
      this.#restoredTabId = storedDraft.clientTabId;
      this.#setState({ version: storedDraft.version });
      this.updateCard(storedDraft.card);
    } else if (version > this.state.version) this.#setState({ card, version });
  }

  /** Adopts the `reply` to a background save of `sent`, so that later edits of that draft do not conflict with it. */
  acknowledge(sent: StoredDraft, reply: OwnScorecard): void {
    if (this.state.status === "saved") this.reconcile(reply);
    else if (sent.clientTabId === this.#restoredTabId && reply.version > this.state.version)
      this.#setState({ version: reply.version });
  }

  updateCard(card: Card): void {
    this.#isClosed = false;
    const { status } = this.state;
    this.#setState({ card, status: status === "saved" ? "saving" : status });
    this.#scheduleSave(SAVE_DEBOUNCE_MS);
    localStorage.setItem(this.#key, JSON.stringify(this.#takeSnapshot()));
  }

  /** True if `save` would send a request. */
  get isSavable(): boolean {
    return !this.#isClosed && !["saved", "conflict"].includes(this.state.status);
  }

  /** Stops autosaving until the next `updateCard`. */
  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
  }

  resolveConflict(keep: "mine" | "theirs"): void {
    const { remoteCard, card } = this.state;
    localStorage.removeItem(this.#key);
    this.#setState({ ...remoteCard, remoteCard: undefined, status: "saved" });
    if (keep === "mine") this.updateCard(card);
  }

  /**
   * Resolves to true if the server has stored the card. Requests are serialized, so they cannot arrive out of order.
   */
  save(submit?: ScorecardSave["submit"]): Promise<boolean> {
    clearTimeout(this.#timer);
    this.#saveQueue = this.#saveQueue.then(() => this.#send(submit));
    return this.#saveQueue;
  }

  async #send(submit: ScorecardSave["submit"]): Promise<boolean> {
    const { card, status } = this.state;
    if (this.#isClosed && !submit) return false;
    if (status === "conflict" || (status === "saved" && !submit)) return status === "saved";
    try {
      const { saved, ...stored } = await sendDraft(this.#key, this.#takeSnapshot(), submit);
      if (!saved) this.#setState({ status: "conflict", remoteCard: stored });
      else
        this.#setState({
          version: stored.version,
          submittedCard: stored.submittedCard,
          outdatedBy: stored.outdatedBy,
          status: this.state.card === card ? "saved" : "saving",
        });
      if (this.state.status === "saved") localStorage.removeItem(this.#key);
      if (this.state.status === "saving" && !this.#isClosed) this.updateCard(this.state.card);
      return saved;
    } catch (error) {
      const isRejected = isClientError(error);
      this.#setState(isRejected ? { status: "refused", errorMessage: error.message } : { status: "offline" });
      if (isNotFoundError(error)) {
        localStorage.removeItem(this.#key);
        openDrafts.delete(this.#key);
      }
      if (!isRejected) this.#scheduleSave(RETRY_DELAY_MS);
      return false;
    }
  }

  #takeSnapshot(): StoredDraft {
    const { card, version } = this.state;
    return { card, version, clientTabId: this.#clientTabId, sequence: ++this.#sequence };
  }

  #scheduleSave(delayMs: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), delayMs);
  }

  #setState(changes: Partial<DraftState>): void {
    this.state = { ...this.state, ...changes };
    for (const listener of this.#listeners) listener();
  }
}
