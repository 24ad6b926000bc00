import { globSync, readFileSync } from "node:fs";
import { PrismaPg } from "@prisma/adapter-pg";
import { bindMigrationAwareSqlAdapterFactory, ColumnTypeEnum } from "@prisma/driver-adapter-utils";
import { SchemaEngine } from "@prisma/schema-engine-wasm";
import pg from "pg";

/** Patches `pool` and the Prisma adapter to read the one-byte "char" type, which the system catalogs use. */
function createCatalogAdapter(pool: pg.Pool): PrismaPg {
  const factory = new PrismaPg(pool);
  const connect = factory.connect.bind(factory);
  const query = pool.query.bind(pool) as (config: pg.QueryConfig) => Promise<pg.QueryResult>;
  const charColumns = new Map<string, boolean[]>();
  pool.query = (async (config: pg.QueryConfig) => {
    const result = await query(config);
    charColumns.set(
      config.text,
      result.fields.map((field) => field.dataTypeID === pg.types.builtins.CHAR),
    );
    const fields = result.fields.map((field) =>
      field.dataTypeID === pg.types.builtins.CHAR ? { ...field, dataTypeID: pg.types.builtins.TEXT } : field,
    );
    return { ...result, fields };
  }) as typeof pool.query;
  factory.connect = async () => {
    const adapter = await connect();
    const queryRaw = adapter.queryRaw.bind(adapter);
    adapter.queryRaw = async (request) => {
      const result = await queryRaw(request);
      const isChar = charColumns.get(request.sql) ?? [];
      return {
        ...result,
        columnTypes: result.columnTypes.map((type, column) => (isChar[column] ? ColumnTypeEnum.Character : type)),
      };
    };
    return adapter;
  };
  return factory;
}

/** Returns the SQL that would make the database match `prisma/schema`, or "" if it already does. */
export async function diffSchema(pool: pg.Pool): Promise<string> {
  const files = globSync("prisma/schema/*.prisma").map((path) => ({ path, content: readFileSync(path, "utf8") }));
  const datamodels = files.map(({ path, content }): [string, string] => [path, content]);
  const adapter = bindMigrationAwareSqlAdapterFactory(createCatalogAdapter(pool));
  const engine = await SchemaEngine.new({ datamodels }, () => {}, adapter);
  const { exitCode, stdout } = await engine.diff({
    from: { tag: "schemaDatasource", files, configDir: "." },
    to: { tag: "schemaDatamodel", files },
    script: true,
    exitCode: true,
    filters: { externalTables: ["public.schemaversion"], externalEnums: [] },
  });
  return exitCode ? stdout || `The schema engine exited with code ${exitCode}.` : "";
}
