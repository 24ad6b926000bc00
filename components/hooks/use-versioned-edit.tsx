import { useLeaveWarning } from "./use-leave-warning.tsx";
import { useSessionState } from "./use-session-state.tsx";

interface VersionedEdit<T> {
  /** Undefined if there is no unsaved edit. */
  edit?: T;
  setEdit(edit: T | undefined): void;
  /** True if someone saved a newer version after editing began. The edit is kept. */
  isOutdated: boolean;
}

/** Holds an unsaved edit of a shared document whose latest version is `version`, and warns before leaving it. */
export function useVersionedEdit<T>(key: string, version: number): VersionedEdit<T> {
  const [state, setState] = useSessionState<{ edit: T; baseVersion: number } | undefined>(key, undefined);
  useLeaveWarning(state !== undefined);
  return {
    edit: state?.edit,
    setEdit: (edit) => setState(edit === undefined ? undefined : { baseVersion: version, ...state, edit }),
    isOutdated: state !== undefined && state.baseVersion !== version,
  };
}
