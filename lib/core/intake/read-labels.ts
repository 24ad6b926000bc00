import type { KnownValue } from "#engines/essay/known-value";
import type { Application } from "#engines/essay/revision";
import { normalizeWhitespace } from "#engines/essay/terms";
import { parseKnownValues } from "./known-values.ts";
import { findColumnIndices, type Mapping } from "./mapping.ts";
import { findNamePart, joinName } from "./person-name.ts";
import { isPlaceholder } from "./value-profile.ts";

/** The applicant fields of one row. `id` is as written, and may be empty. */
type Labels = Required<Pick<Application, "id" | "name" | "company" | "role" | "knownValues">>;

export function createLabelReader(mapping: Mapping): (cells: string[]) => Labels {
  const [ids, companies, roles] = (["id", "company", "role"] as const).map((use) => findColumnIndices(mapping, use));
  const { surnames = [], others = [] } = Object.groupBy(findColumnIndices(mapping, "name"), (column) =>
    findNamePart(mapping.columns[column]?.header ?? "") === "family" ? "surnames" : "others",
  );
  const fullNames = mapping.personal.filter(
    ({ column, kind }) => kind === "name" && findNamePart(mapping.columns[column]?.header ?? "") === "full",
  );

  return (cells) => {
    const joinCells = (columns: number[] = []): string =>
      columns.length ? normalizeWhitespace(columns.map((column) => cells[column] ?? "").join(" ")) : "";
    const parseColumns = (columns: Mapping["personal"]): KnownValue[] =>
      columns.flatMap(({ column, kind }) => parseKnownValues(kind, cells[column] ?? ""));
    const name = joinName(joinCells(surnames), [joinCells(others)]);
    return {
      id: joinCells(ids),
      // A form may have asked some people for their name in another column.
      name: name && !isPlaceholder(name) ? name : (parseColumns(fullNames)[0]?.value ?? ""),
      company: joinCells(companies),
      role: joinCells(roles),
      knownValues: parseColumns(mapping.personal),
    };
  };
}
