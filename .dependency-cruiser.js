const TIERS = ["entrypoints", "features", "core", "platform"];
const TEST = "\\.test\\.ts$";

const forbid = (name, comment, from, to) => ({
  name,
  comment,
  severity: "error",
  from: { path: from, pathNot: TEST },
  to: { path: to },
});

const DIRECTION = "Imports run one way: app, cli → components, lib → engines → prompts.";

export default {
  forbidden: [
    forbid("app-direction", DIRECTION, "^app/", "^cli/"),
    forbid("cli-direction", DIRECTION, "^cli/", "^(app|components)/"),
    forbid("components-direction", DIRECTION, "^components/", "^(app|cli)/"),
    forbid("lib-direction", DIRECTION, "^lib/", "^(app|cli|components)/"),
    forbid("engines-direction", DIRECTION, "^engines/", "^(app|cli|components|lib)/"),
    forbid("prompts-direction", DIRECTION, "^prompts/", "^(app|cli|components|lib|engines)/"),
    ...TIERS.slice(1).map((tier, index) =>
      forbid(
        `lib-${tier}`,
        `Inside lib: ${TIERS.join(" → ")}.`,
        `^lib/${tier}/`,
        `^lib/(${TIERS.slice(0, index + 1).join("|")})/`,
      ),
    ),
    forbid(
      "no-test-code",
      "The product imports no test support.",
      "^(app|cli|components|lib|engines|prompts)/",
      "^(testing|bench|e2e)/",
    ),
    forbid(
      "no-database-in-components",
      "Components get their data as props.",
      "^components/",
      "^lib/platform/db/client\\.ts$",
    ),
    forbid(
      "no-framework-in-engines",
      "Engines use neither Next.js nor a database.",
      "^engines/",
      "node_modules/(next|pg|@prisma)/",
    ),
    forbid(
      "one-model-client",
      "Only engines/model calls the model server.",
      "^(?!engines/model/)",
      "node_modules/openai/",
    ),
    {
      name: "no-directory-cycle",
      comment: "No two directories import each other, directly or through others.",
      severity: "error",
      scope: "folder",
      from: { path: "^(lib|engines|components)/" },
      to: { circular: true },
    },
  ],
  options: {
    parser: "tsc",
    tsPreCompilationDeps: true,
    doNotFollow: { path: "node_modules|/generated/" },
    exclude: { path: TEST },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "types", "default"] },
  },
};
