import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { z } from "zod";
import { prepareArtifacts } from "../cli/prepare.ts";

const countSchema = z.coerce.number().int().positive().optional();
const sizesSchema = z.object({ applicants: countSchema, faults: countSchema, seed: countSchema });

export interface BenchOptions extends z.infer<typeof sizesSchema> {
  /** Data files or directories, from the arguments after the benchmark's name. */
  paths: string[];
}

const BENCHMARK_NAMES = [
  "plan",
  "scale",
  "faults",
  "fuzz",
  "alignment",
  "claims",
  "masking",
  "questions",
  "sentences",
  "search",
];

const sizes = Object.fromEntries(Object.keys(sizesSchema.shape).map((name) => [name, { type: "string" as const }]));
const { positionals, values } = parseArgs({ allowPositionals: true, options: { json: { type: "boolean" }, ...sizes } });
const [name = "", ...pathArguments] = positionals;
const parsed = sizesSchema.safeParse(values);
if (!BENCHMARK_NAMES.includes(name) || !parsed.success) {
  console.error("Usage: npm run -s bench -- NAME [PATH…] [--json] [--applicants N] [--faults N] [--seed N]");
  console.error(`NAME is one of: ${BENCHMARK_NAMES.join(", ")}.`);
  process.exit(1);
}
if (name === "scale" || name === "faults") await prepareArtifacts({ build: name === "scale" });
const { runBenchmark } = await import(`./${name}.ts`);
const paths = pathArguments.map((path) => resolve(process.env.INIT_CWD ?? ".", path));
const metrics = await runBenchmark({ ...parsed.data, paths } satisfies BenchOptions);
process.stdout.write(`${JSON.stringify(metrics, null, values.json ? undefined : 2)}\n`, () => process.exit());
