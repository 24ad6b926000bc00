// A part id is `kind:key`, or only `kind` if a result has at most one such part. Ids are stored and published, so the
// format must not change. Browser code imports this module.
import { STAGE_NAMES, STAGES, type StageName } from "./stages.ts";

export type PartKind = (typeof STAGES)[StageName]["partKinds"][number];

export interface ParsedPartId {
  kind: PartKind;
  /** A competency, area or criterion id, an answer index or "overall". Empty if the id has no key. */
  key: string;
}

const SEPARATOR = ":";
const OVERALL_KEY = "overall";

/** Returns the text before the key, for SQL that builds an id from a column. */
export const getPartIdPrefix = (kind: PartKind): string => kind + SEPARATOR;

export const buildPartId = (kind: PartKind, key?: string | number): string =>
  key === undefined ? kind : getPartIdPrefix(kind) + key;

/** Returns the id of one answer's summary, or of the overall summary if `answerIndex` is undefined. */
export const buildSummaryId = (answerIndex: number | undefined): string =>
  buildPartId("summary", answerIndex ?? OVERALL_KEY);

export const OVERALL_SUMMARY_ID = buildSummaryId(undefined);

/** Splits `id` without validating it. */
export function parsePartId(id: string): ParsedPartId {
  const [kind, key = ""] = id.split(SEPARATOR);
  return { kind: kind as PartKind, key };
}

/** Returns the answer index in a summary or keywords id, or undefined for the overall summary. */
export const getAnswerIndex = ({ key }: ParsedPartId): number | undefined =>
  key === OVERALL_KEY ? undefined : Number(key);

/** Returns the stage that writes the part, or undefined if the kind of `id` is unknown. */
export function findPartStage(id: string): StageName | undefined {
  const { kind } = parsePartId(id);
  return STAGE_NAMES.find((name) => STAGES[name].partKinds.some((stageKind) => stageKind === kind));
}

/** Returns the id that the journal records for a part's calls. Keywords are drafted in their answer's summary call. */
export function getJournalPartId(id: string): string {
  const { kind, key } = parsePartId(id);
  return kind === "keywords" && key ? buildPartId("summary", key) : id;
}

/** Returns the id of an annotation's part. The `target` of a mark or dismissal is a competency id, not a part id. */
export const getAnnotatedPartId = ({ kind, target }: { kind: string; target: string }): string =>
  kind === "mark" || kind === "dismissal" ? buildPartId("evidence", target) : target;
