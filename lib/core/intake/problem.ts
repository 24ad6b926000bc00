import type { ErrorCode, ErrorValues } from "#lib/platform/errors/user-error";

/** A structural error. It blocks an import until it is fixed or, for a row's problem, until that row is excluded. */
export interface Problem {
  code: ErrorCode;
  values?: ErrorValues;
}

export const isRowProblem = ({ values }: Problem): boolean => values?.row !== undefined;
