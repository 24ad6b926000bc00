import type { ServerAction } from "#components/hooks/use-action-mutation";
import type { RoundForm } from "#lib/core/rounds/form";
import type { ChangeResult } from "#lib/features/rounds/change-rounds";
import type { RoundDetails } from "#lib/features/rounds/get-round-overview";
import type {
  ChangeRequest,
  CloseRequest,
  FormRequest,
  ReopenRequest,
  RoundRef,
  SettingsRequest,
} from "#lib/features/rounds/requests";
import type { UnfinishedCounts } from "#lib/features/rounds/unfinished";

export interface RoundActions {
  changeRounds: ServerAction<ChangeRequest, ChangeResult>;
  updateRound: ServerAction<SettingsRequest>;
  saveRoundForm: ServerAction<FormRequest, { conflict?: RoundForm }>;
  previewClosing: ServerAction<RoundRef, UnfinishedCounts>;
  closeRound: ServerAction<CloseRequest>;
  reopenRound: ServerAction<ReopenRequest>;
}

export interface RoundDialogProps {
  round: RoundDetails;
  actions: RoundActions;
  onClose(): void;
}
