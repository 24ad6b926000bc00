import { existsSync } from "node:fs";
import { enableCompileCache } from "node:module";
import { join, resolve } from "node:path";
import { Argument, Command } from "commander";
import { READING_STAGE_NAMES } from "#engines/result/stages";
import { COLUMN_USES, ENCODINGS } from "#lib/core/intake/options";
import manifest from "../package.json" with { type: "json" };

enableCompileCache();
// `npm run` changes to the checkout, but path arguments are relative to the directory it was invoked in.
const invocationDirectory = process.env.npm_lifecycle_event === "mitjul" ? (process.env.INIT_CWD ?? ".") : ".";
const baseDirectory = resolve(invocationDirectory);
const resolvePath = (value: string): string => resolve(baseDirectory, value);
process.chdir(join(import.meta.dirname, ".."));
// `bin/mitjul.js` sets MITJUL_HOME to a directory outside the installed package. A checkout is its own home.
const { MITJUL_HOME, MITJUL_DATA_DIR } = process.env;
const home = MITJUL_HOME ? resolvePath(MITJUL_HOME) : process.cwd();
if (existsSync(join(home, ".env"))) process.loadEnvFile(join(home, ".env"));
const dataDir = resolve(MITJUL_HOME && MITJUL_DATA_DIR ? baseDirectory : home, process.env.MITJUL_DATA_DIR || ".data");
// Absolute paths, because child processes have another working directory.
Object.assign(process.env, { MITJUL_HOME: home, MITJUL_DATA_DIR: dataDir });
Object.assign(process.env, { NEXT_TELEMETRY_DISABLED: "1", CHECKPOINT_DISABLE: "1" });
// Otherwise Next.js patches, from the registry, any lockfile that it finds in a parent directory.
process.env.NEXT_IGNORE_INCORRECT_LOCKFILE = "1";
// A reader such as `head` may close the pipe.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

// Commands are imported lazily, for a fast start.
const program = new Command("mitjul")
  .version(manifest.version)
  .description("A reading assistant for hiring. Settings: docs/settings.md.");

function addTableCommand(name: string, fileDescription = "a CSV or XLSX table"): Command {
  const appendValue = (value: string, previous: string[] = []): string[] => [...previous, value];
  const command = program.command(name).argument("<file>", fileDescription, resolvePath);
  const descriptions: Record<string, string> = {
    personal: "only mask this column's values in the answers",
    ignore: "do not read this column",
  };
  for (const use of COLUMN_USES)
    command.option(
      `--${use}-column <column>`,
      `${descriptions[use] ?? `read this column as the ${use}`}: its header or letter`,
      appendValue,
    );
  return command
    .option("--encoding <name>", `a CSV's encoding: ${ENCODINGS.join(", ")}`)
    .option("--exclude-broken-rows", "leave out rows with broken structure, and go on")
    .option("--exclude-hidden-rows", "leave out rows that a workbook hides")
    .option("--keep-fields", "with a row for each answer, read a form's fields as essays too")
    .option("--company <name>", "our company's name or an alias; repeat for more", appendValue)
    .option("--no-blind", "do not mask schools, home regions and relatives' jobs");
}

program
  .command("serve")
  .description("start the database, a worker and the web app")
  .action(async () => (await import("./serve.ts")).runServe());

// For `npm run dev`, in a checkout.
program.command("dev", { hidden: true }).action(async () => (await import("./serve.ts")).runServe({ isDev: true }));

program
  .command("worker")
  .description("start one more worker")
  .action(async () => (await import("./worker.ts")).runWorkerCommand());

addTableCommand("analyze")
  .description("write a result for each applicant, with no database; run it again to resume")
  .requiredOption("--out <dir>", "the folder for <id>.json files", resolvePath)
  .option("--confirm-alignment", "send applicants flagged as misaligned to the model too")
  .option("--wait <seconds>", "how long to wait for a model server that is down", "120")
  .action(async (file, options) => (await import("./analyze.ts")).runAnalyze(file, options));

addTableCommand("inspect", "a CSV or XLSX table, a CV, or a ZIP of CVs")
  .description("show how a table or a CV is read, with no model")
  .option("--masked", "print the text as the model would get it")
  .option("--json", "print a line of JSON for each applicant")
  .action(async (file, options) => (await import("./inspect.ts")).runInspect(file, options));

program
  .command("check")
  .description("check claims against their sources, or questions against the policy, line for line")
  .addArgument(new Argument("<what>").choices(["claims", "questions"]))
  .argument("<file>", "JSON Lines: {source, claim} or {text}", resolvePath)
  .action(async (what, file) => (await import("./check.ts")).runCheck(what, file));

program
  .command("doctor")
  .description("test the model server, and name the flag that mends each fault")
  .option("--json", "print the findings as JSON")
  .action(async (options) => (await import("./doctor.ts")).runDoctor(options));

program
  .command("test-model")
  .description("measure the model's quality and speed on the samples and the golden sets, with no database")
  .option("--applicants <count>", "the cycle size to estimate the duration for (default: 25000)")
  .option("--wait <seconds>", "how long to wait for a model server that is down", "120")
  .option("--json", "print the report as JSON")
  .action(async (options) => (await import("./test-model.ts")).runTestModel(options));

program
  .command("replay")
  .description("rebuild an applicant's result from the journal, with no model, and report any difference")
  .argument("<id>", "the applicant's id, as in your table")
  .option("--cycle <name>", "the cycle's name or id, if the applicant is in several")
  .option("--result <version>", "an earlier result; by default the newest")
  .option("--json", "print the findings as JSON")
  .action(async (id, options) => (await import("./replay.ts")).runReplay(id, options));

program
  .command("eval")
  .description("run a dataset under two configurations, and show them side by side")
  .argument("<dataset>", "its name, from the cycle's Quality page")
  .argument("<first>", "a JSON file of changes to the settings, the prompts or the checks", resolvePath)
  .argument("[second]", "with none, the settings in force are compared with the first", resolvePath)
  .option("--judge <file>", "the configuration that judges consistency; by default the first", resolvePath)
  .option("--repeats <count>", "runs of each configuration, to show the spread", "2")
  .option("--engines <names...>", `only some of: ${READING_STAGE_NAMES.join(", ")}`)
  .option("--min <figure=number...>", "fail unless the last configuration reaches this")
  .option("--max <figure=number...>", "fail if the last configuration exceeds this")
  .option("--wait <seconds>", "how long to wait for a model server that is down", "120")
  .option("--json", "print the report as JSON")
  .action(async (dataset, first, second, options) =>
    (await import("./eval.ts")).runEval(dataset, second ? [first, second] : [first], options),
  );

program
  .command("backup")
  .description("write the whole database to a new file, whether Mitjul is running or not")
  .argument("<file>", "the file to create", resolvePath)
  .action(async (file) => (await import("./backup.ts")).runBackup(file));

program
  .command("restore")
  .description("fill an empty database from a backup")
  .argument("<file>", "a file that `backup` wrote", resolvePath)
  .action(async (file) => (await import("./restore.ts")).runRestore(file));

program
  .command("recover")
  .description("make a person an active admin, and print a link that sets their password")
  .argument("<email>")
  .action(async (email) => (await import("./recover.ts")).runRecover(email));

program
  .command("prepare")
  .description("generate the database client and build the web app, if their sources changed")
  .option("--no-build", "only generate the database client")
  .action(async ({ build }) => (await import("./prepare.ts")).prepareArtifacts({ build }));

try {
  await program.parseAsync();
} catch (error) {
  const { UserError } = await import("#lib/platform/errors/user-error");
  const { ModelServerError } = await import("#engines/model/errors");
  const isExpected =
    error instanceof UserError || error instanceof ModelServerError || (error instanceof Error && "syscall" in error);
  console.error(isExpected ? `mitjul: ${error.message}` : error);
  process.exit(1);
}
