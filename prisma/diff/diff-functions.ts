import { globSync, readFileSync } from "node:fs";
import { diff } from "node:util";
import type pg from "pg";

interface CatalogRow {
  /** The object as a `DROP` statement names it, such as `FUNCTION refuse_update()`. */
  name: string;
  definition: string;
}

/** Triggers, then functions, of the `public` schema. Constraint internals and extension members are excluded. */
const CATALOG_QUERY = `
  SELECT format('TRIGGER %I ON %s', tgname, tgrelid::regclass) AS name,
    pg_get_triggerdef(t.oid) || CASE WHEN tgenabled = 'O' THEN '' ELSE format(' [tgenabled = %s]', tgenabled) END AS definition
  FROM pg_trigger t JOIN pg_class c ON c.oid = tgrelid WHERE NOT tgisinternal AND relnamespace = 'public'::regnamespace
  UNION ALL
  SELECT format('FUNCTION %s', oid::regprocedure), pg_get_functiondef(oid) FROM pg_proc p
  WHERE pronamespace = 'public'::regnamespace AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = p.oid AND deptype = 'e')
  ORDER BY name DESC`;

/** Returns each object's definition as lines, without blank or comment lines: editing a comment needs no migration. */
async function readDefinitions(client: pg.ClientBase): Promise<Map<string, string[]>> {
  const { rows } = await client.query<CatalogRow>(CATALOG_QUERY);
  const isCode = (line: string): boolean => !/^\s*(?:--|$)/.test(line);
  return new Map(rows.map(({ name, definition }) => [name, definition.split(/\r?\n/).filter(isCode)]));
}

/** Returns the definitions that the SQL files at `paths` create in place of `existingNames`. It rolls back afterwards. */
async function readDeclaredDefinitions(
  client: pg.ClientBase,
  paths: string[],
  existingNames: Iterable<string>,
): Promise<Map<string, string[]>> {
  await client.query("BEGIN");
  try {
    for (const name of existingNames) await client.query(`DROP ${name} CASCADE`);
    for (const path of paths)
      await client.query(readFileSync(path, "utf8")).catch((cause: Error) => {
        throw new Error(`${path}: ${cause.message}`, { cause });
      });
    return await readDefinitions(client);
  } finally {
    await client.query("ROLLBACK");
  }
}

/**
 * Compares the database's functions and triggers with those that the SQL files in `directory` declare. Postgres
 * formats both sides. Returns a line diff of each object that differs, or "" if none does.
 */
export async function diffFunctions(client: pg.ClientBase, directory: string): Promise<string> {
  const paths = globSync("*.sql", { cwd: directory }).map((file) => `${directory}/${file}`);
  const migrated = await readDefinitions(client);
  const declared = await readDeclaredDefinitions(client, paths.sort(), migrated.keys());
  return [...new Set([...migrated.keys(), ...declared.keys()])]
    .flatMap((name) => {
      const changes = diff(migrated.get(name) ?? [], declared.get(name) ?? []);
      if (changes.every(([operation]) => operation === 0)) return [];
      const lines = changes.map(([operation, line]) => `${operation > 0 ? "-" : operation < 0 ? "+" : " "} ${line}`);
      return [`${name} (- migrations, + ${directory})`, ...lines].join("\n");
    })
    .join("\n\n");
}
