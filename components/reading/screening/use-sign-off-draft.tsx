import { useUnloadWarning } from "#components/hooks/use-leave-warning";
import { useSessionState } from "#components/hooks/use-session-state";
import type { NewSignOff } from "#lib/features/screening/cases";
import type { VisibleCase } from "#lib/features/screening/get-case";
import type { Choice } from "#lib/platform/db/generated/enums";
import { useWorkspace } from "../workspace-context.tsx";

type SignOffDraft = Pick<NewSignOff, "reason" | "verdicts" | "escalate"> & { choice: Choice | null };

export interface SignOffDraftState {
  draft: SignOffDraft;
  updateDraft(changes: Partial<SignOffDraft>): void;
}

/** Holds the sign-off form across tabs and applicants. The verdicts default to the first sign-off's. */
export function useSignOffDraft({ ownView, signOffs }: VisibleCase): SignOffDraftState {
  const { reading } = useWorkspace();
  const [edits, setEdits] = useSessionState<Partial<SignOffDraft>>(`signOff ${reading.id}`, {});
  useUnloadWarning(Boolean(edits.reason));
  return {
    draft: { choice: ownView, reason: "", verdicts: signOffs[0]?.verdicts ?? {}, escalate: false, ...edits },
    updateDraft: (changes) => setEdits({ ...edits, ...changes }),
  };
}
