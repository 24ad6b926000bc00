import type pg from "pg";
import { UserError } from "#lib/platform/errors/user-error";

/** The statements and tables that recreate a database. Names are quoted and schema-qualified. */
export interface Catalogue {
  before: string[];
  /** The tables that store rows, each with its non-generated columns. */
  tables: { name: string; columns: string }[];
  /** Indexes, constraints and triggers. They are created last, so that rows load fast, unchanged and in any order. */
  after: string[];
}

const buildNotInExtensionSql = (catalogue: string, oid: string): string =>
  `NOT EXISTS (SELECT FROM pg_depend WHERE classid = '${catalogue}'::regclass AND objid = ${oid} AND deptype = 'e')`;

const CATALOGUE_CTES = `WITH
  schemas AS (SELECT oid, nspname FROM pg_namespace n
    WHERE nspname !~ '^pg_' AND nspname <> 'information_schema' AND ${buildNotInExtensionSql("pg_namespace", "n.oid")}),
  relations AS (SELECT c.*, c.oid::regclass::text AS name FROM pg_class c
    WHERE relnamespace IN (SELECT oid FROM schemas) AND ${buildNotInExtensionSql("pg_class", "c.oid")}),
  tables AS (SELECT * FROM relations WHERE relkind IN ('r', 'p')),
  columns AS (SELECT a.*, t.name, t.relispartition FROM tables t JOIN pg_attribute a ON attrelid = t.oid
    WHERE attnum > 0 AND NOT attisdropped),
  types AS (SELECT * FROM pg_type t
    WHERE typnamespace IN (SELECT oid FROM schemas) AND ${buildNotInExtensionSql("pg_type", "t.oid")}),
  functions AS (SELECT p.*, EXISTS (SELECT FROM pg_depend d
      LEFT JOIN pg_type t ON refclassid = 'pg_type'::regclass AND refobjid IN (t.oid, t.typarray)
      WHERE classid = 'pg_proc'::regclass AND objid = p.oid AND (refclassid = 'pg_class'::regclass OR typrelid <> 0)
    ) AS needs_table
    FROM pg_proc p WHERE pronamespace IN (SELECT oid FROM schemas) AND ${buildNotInExtensionSql("pg_proc", "p.oid")}),
  sequences AS (SELECT r.name, seqtypid, deptype, refobjid, refobjsubid,
      format('INCREMENT %s MINVALUE %s MAXVALUE %s START %s CACHE %s %s',
        seqincrement, seqmin, seqmax, seqstart, seqcache, CASE WHEN seqcycle THEN 'CYCLE' END) AS options
    FROM relations r JOIN pg_sequence ON seqrelid = r.oid
    LEFT JOIN pg_depend ON classid = 'pg_class'::regclass AND objid = r.oid AND refclassid = 'pg_class'::regclass)`;

const COLUMN_DEFINITION = `concat_ws(' ', quote_ident(attname), format_type(atttypid, atttypmod),
  CASE attcompression WHEN 'l' THEN 'COMPRESSION lz4' WHEN 'p' THEN 'COMPRESSION pglz' END,
  (SELECT 'COLLATE ' || attcollation::regcollation FROM pg_type WHERE oid = atttypid AND typcollation <> attcollation),
  CASE WHEN attnotnull THEN 'NOT NULL' END,
  (SELECT format(CASE attgenerated WHEN '' THEN 'DEFAULT %s' WHEN 's' THEN 'GENERATED ALWAYS AS (%s) STORED'
      ELSE 'GENERATED ALWAYS AS (%s)' END, pg_get_expr(adbin, adrelid))
    FROM pg_attrdef WHERE adrelid = attrelid AND adnum = attnum),
  (SELECT format('GENERATED %s AS IDENTITY (SEQUENCE NAME %s %s)',
      CASE attidentity WHEN 'a' THEN 'ALWAYS' ELSE 'BY DEFAULT' END, s.name, options)
    FROM sequences s WHERE deptype = 'i' AND refobjid = attrelid AND refobjsubid = attnum))`;

const buildConstraintQuery = (condition: string): string =>
  `SELECT format('ALTER TABLE %s ADD CONSTRAINT %I %s', name, conname, pg_get_constraintdef(c.oid))
    FROM tables t JOIN pg_constraint c ON conrelid = t.oid WHERE ${condition} ORDER BY name, conname`;

const PRE_DATA_QUERIES = [
  // Even with IF NOT EXISTS, creating `public` needs a privilege that a role confined to it lacks.
  "SELECT format('CREATE SCHEMA IF NOT EXISTS %I', nspname) FROM schemas WHERE nspname <> 'public' ORDER BY 1",
  // Untrusted extensions are skipped: they need a superuser, so they belong to the server's setup.
  `SELECT format('CREATE EXTENSION IF NOT EXISTS %I SCHEMA %s', extname, extnamespace::regnamespace)
    FROM pg_extension e WHERE extname <> 'plpgsql'
    AND EXISTS (SELECT FROM pg_available_extension_versions WHERE name = extname AND trusted) ORDER BY e.oid`,
  `SELECT format('CREATE TYPE %s AS ENUM (%s)', t.oid::regtype,
      (SELECT string_agg(quote_literal(enumlabel), ', ' ORDER BY enumsortorder) FROM pg_enum WHERE enumtypid = t.oid))
    FROM types t WHERE typtype = 'e' ORDER BY 1`,
  `SELECT format('CREATE SEQUENCE %s AS %s %s', name, seqtypid::regtype, options)
    FROM sequences WHERE deptype IS DISTINCT FROM 'i' ORDER BY 1`,
  "SELECT pg_get_functiondef(oid) FROM functions WHERE NOT needs_table ORDER BY oid",
  `SELECT concat_ws(' ', 'CREATE', CASE relpersistence WHEN 'u' THEN 'UNLOGGED' END, 'TABLE', name,
      format('(%s)', (SELECT string_agg(${COLUMN_DEFINITION}, ', ' ORDER BY attnum) FROM columns WHERE attrelid = t.oid)),
      'PARTITION BY ' || pg_get_partkeydef(t.oid), 'WITH (' || array_to_string(reloptions, ', ') || ')')
    FROM tables t ORDER BY name`,
  `SELECT format('ALTER TABLE %s ALTER %I SET STORAGE %s', name, attname,
      CASE attstorage WHEN 'p' THEN 'PLAIN' WHEN 'e' THEN 'EXTERNAL' WHEN 'm' THEN 'MAIN' ELSE 'EXTENDED' END)
    FROM columns JOIN pg_type t ON t.oid = atttypid WHERE attstorage <> typstorage ORDER BY 1`,
  "SELECT pg_get_functiondef(oid) FROM functions WHERE needs_table ORDER BY oid",
];

const POST_DATA_QUERIES = [
  `SELECT format('ALTER SEQUENCE %s OWNED BY %s.%I', s.name, c.name, attname)
    FROM sequences s JOIN columns c ON attrelid = refobjid AND attnum = refobjsubid WHERE deptype = 'a' ORDER BY 1`,
  buildConstraintQuery("contype IN ('p', 'u', 'c', 'x')"),
  `SELECT pg_get_indexdef(indexrelid) FROM tables t JOIN pg_index ON indrelid = t.oid
    WHERE (indisvalid OR relkind = 'p')
    AND NOT EXISTS (SELECT FROM pg_constraint WHERE conindid = indexrelid AND contype IN ('p', 'u', 'x')) ORDER BY 1`,
  // ATTACH PARTITION reuses a partition's existing indexes and keeps their names.
  `SELECT format('ALTER TABLE %s ATTACH PARTITION %s %s', inhparent::regclass, name, pg_get_expr(relpartbound, t.oid))
    FROM tables t JOIN pg_inherits ON inhrelid = t.oid ORDER BY 1`,
  buildConstraintQuery("contype = 'f' AND conparentid = 0"),
  `SELECT concat_ws(' ', 'CREATE VIEW', name, 'WITH (' || array_to_string(reloptions, ', ') || ')', 'AS', pg_get_viewdef(oid))
    FROM relations WHERE relkind = 'v' ORDER BY oid`,
  `SELECT pg_get_triggerdef(g.oid) FROM relations r JOIN pg_trigger g ON tgrelid = r.oid
    WHERE NOT tgisinternal AND tgparentid = 0 ORDER BY 1`,
  "SELECT pg_get_statisticsobjdef(s.oid) FROM tables t JOIN pg_statistic_ext s ON stxrelid = t.oid ORDER BY 1",
];

const UNSUPPORTED_OBJECTS_QUERY = `
  SELECT name FROM relations r WHERE relkind IN ('m', 'f', 'c') OR relrowsecurity OR (relkind = 'r' AND relhasrules)
    OR (relkind = 'r' AND NOT relispartition AND EXISTS (SELECT FROM pg_inherits WHERE inhrelid = r.oid))
  UNION SELECT oid::regtype::text FROM types WHERE typtype IN ('d', 'r')
  UNION SELECT oid::regproc::text FROM functions WHERE prokind = 'a'
  UNION SELECT oid::regcollation::text FROM pg_collation WHERE collnamespace IN (SELECT oid FROM schemas)`;

async function queryStrings(client: pg.Client, query: string): Promise<string[]> {
  return (await client.query<[string]>({ text: `${CATALOGUE_CTES} ${query}`, rowMode: "array" })).rows.flat();
}

export const listTables = (client: pg.Client): Promise<string[]> =>
  queryStrings(client, "SELECT name FROM tables ORDER BY 1");

/**
 * Reads the definitions in every schema, including those of libraries such as pg-boss, at their installed version.
 * `client` must be in a transaction. Throws `backupUnsupported` if an object could not be recreated.
 */
export async function readCatalogue(client: pg.Client): Promise<Catalogue> {
  // With no search path, Postgres qualifies every name that it prints.
  await client.query("SET LOCAL search_path = ''; SET LOCAL jit = off");
  const unsupported = await queryStrings(client, UNSUPPORTED_OBJECTS_QUERY);
  if (unsupported.length) throw new UserError("backupUnsupported", { names: unsupported.join(", ") });

  const { rows: tables } = await client.query<Catalogue["tables"][number]>(`${CATALOGUE_CTES}
    SELECT t.name, string_agg(quote_ident(attname), ', ' ORDER BY attnum) AS columns
    FROM tables t JOIN columns ON attrelid = t.oid WHERE relkind = 'r' AND attgenerated = '' GROUP BY 1 ORDER BY 1`);
  const catalogue: Catalogue = { before: [], tables, after: [] };
  for (const query of PRE_DATA_QUERIES) catalogue.before.push(...(await queryStrings(client, query)));
  for (const query of POST_DATA_QUERIES) catalogue.after.push(...(await queryStrings(client, query)));
  for (const name of await queryStrings(client, "SELECT name FROM sequences ORDER BY 1")) {
    const setvalQuery = `SELECT format('SELECT setval(%L, %s, %L)', ${client.escapeLiteral(name)}, last_value, is_called)`;
    catalogue.after.push(...(await queryStrings(client, `${setvalQuery} FROM ${name}`)));
  }
  return catalogue;
}
