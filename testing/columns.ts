import { readSheets } from "#lib/core/intake/read-applications";

export const ENGLISH_ESSAYS = [
  "I rebuilt the returns desk at our town library, and the queue fell by half. It taught me to watch before I plan.",
  "At university I ran the budget of a street festival. Three quotes saved us a fifth.",
  "My first job was in a café, where I learned every regular's name.",
];

/** Reads one column beside an id and an essay, cycling `values` over `rowCount` rows. */
export function readColumn(header, values, rowCount) {
  const rows = Array.from({ length: rowCount }, (_, index) => [
    `A-${index}`,
    `${ENGLISH_ESSAYS[index % 3]} That was in week ${index}.`,
    values[index % values.length],
  ]);
  const intake = readSheets([{ name: "", rows: [["Applicant ID", "Why do you want this job?", header], ...rows] }]);
  return { use: intake.sheets[0].columns[2].use, ...intake.applications[0] };
}

/** Expands each `[values, "header | header"]` group into one `[header, values]` test case for each header. */
export const expandCases = (groups) =>
  groups.flatMap(([values, headers]) => headers.split(/\s+\| /).map((header) => [header, values]));
