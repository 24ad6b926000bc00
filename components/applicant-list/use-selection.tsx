import { hashKey, useQuery } from "@tanstack/react-query";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import { useSessionState } from "#components/hooks/use-session-state";
import { type Filter, MAX_LINKED_IDS, type Selection } from "#lib/core/applicants/filter";
import type { ResolvedSelection } from "#lib/features/review/resolve-selection";

/** `ids` are the selected applicants or, if `isInverted`, the only ones that are not selected. */
interface SelectionState {
  isInverted: boolean;
  ids: string[];
}

interface SelectionOptions {
  cycleId: string;
  filter: Omit<Filter, "page">;
  pageIds: string[];
  total: number;
  resolveSelection: ServerAction<Selection, ResolvedSelection>;
}

interface ListSelection extends ResolvedSelection {
  selection: Selection;
  isSelected(id: string): boolean;
  setSelected(ids: string[], isSelected: boolean): void;
  selectAll(): void;
  clear(): void;
}

const EMPTY_STATE: SelectionState = { isInverted: false, ids: [] };

/** Holds the selection of one filtered list, across its pages. */
export function useSelection({ cycleId, filter, pageIds, total, resolveSelection }: SelectionOptions): ListSelection {
  const [{ isInverted, ids }, setState] = useSessionState(`selection ${cycleId} ${hashKey([filter])}`, EMPTY_STATE);
  const selection = { cycleId, filter, [isInverted ? "excludedIds" : "ids"]: ids };
  const isSelected = (id: string): boolean => ids.includes(id) !== isInverted;
  // An id on another page may no longer match the filter, which only the server can tell.
  const hasOffPageIds = ids.some((id) => !pageIds.includes(id));
  const count = isInverted ? Math.max(0, total - ids.length) : ids.length;
  const needsServer = hasOffPageIds || (isInverted && count <= MAX_LINKED_IDS);
  const { data: result } = useQuery({
    queryKey: ["selection", selection, total, pageIds],
    queryFn: () => resolveSelection(selection),
    enabled: needsServer,
    gcTime: 0,
  });
  const estimate = { count, ids: isInverted || count > MAX_LINKED_IDS ? undefined : ids };
  const localResult = isInverted || hasOffPageIds ? estimate : { count, ids: pageIds.filter(isSelected) };
  return {
    ...(result?.data ?? localResult),
    selection,
    isSelected,
    setSelected(changedIds, value) {
      const otherIds = ids.filter((id) => !changedIds.includes(id));
      setState({ isInverted, ids: value === isInverted ? otherIds : [...otherIds, ...changedIds] });
    },
    selectAll: () => setState({ isInverted: true, ids: [] }),
    clear: () => setState(EMPTY_STATE),
  };
}
