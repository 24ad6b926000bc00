import { globSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";

async function queryDatabase(url, sql, values) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(sql, values).finally(() => client.end())).rows;
}

/** Returns the names of the tables, in any schema, that have a row containing `text`. */
export async function findTablesContaining(url, text) {
  const tables = await queryDatabase(
    url,
    `SELECT format('%I.%I', schemaname, tablename) AS name, tablename FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema')`,
  );
  // A bytea column is cast to hexadecimal.
  const condition =
    "t::text ILIKE '%' || $1 || '%' OR t::text LIKE '%' || encode(convert_to($1, 'UTF8'), 'hex') || '%'";
  const searches = tables.map(
    ({ name, tablename }) => `(SELECT '${tablename}' AS name FROM ${name} t WHERE ${condition} LIMIT 1)`,
  );
  return (await queryDatabase(url, searches.join(" UNION "), [text])).map(({ name }) => name).sort();
}

/** Returns the files in a data `directory` that contain `text`. Of the Postgres cluster, only logs are searched. */
export const findFilesContaining = (directory, text) =>
  [
    ...globSync("**", { cwd: directory, exclude: ["postgres/**"] }),
    ...globSync("postgres/*.log", { cwd: directory }),
  ].filter((file) => statSync(join(directory, file)).isFile() && readFileSync(join(directory, file)).includes(text));
