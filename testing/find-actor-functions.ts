import { globSync, readFileSync } from "node:fs";
import { parseAst } from "vitest/node";

const isFunction = (node) => /^(?:FunctionDeclaration|FunctionExpression|ArrowFunctionExpression)$/.test(node?.type);

/** The top-level declarations of a module. A variable's `node` is its initialiser. */
function parseDeclarations(path) {
  const source = readFileSync(path, "utf8");
  const { body } = parseAst(source, { lang: "ts" });
  const exportedNames = new Set(
    body
      .flatMap(({ type, specifiers }) => (type === "ExportNamedDeclaration" ? specifiers : []))
      .map(({ local }) => local.name),
  );
  const listWords = (nodes) => nodes.flatMap(({ start, end }) => source.slice(start, end).match(/\w+/g) ?? []);
  return body.flatMap((statement) => {
    const declaration = statement.declaration ?? statement;
    return (declaration.declarations ?? [declaration]).map(({ id, init }) => {
      const node = init ?? declaration;
      return {
        path,
        name: id?.name,
        isExported: Boolean(statement.declaration) || exportedNames.has(id?.name),
        typeWords: /^TS(?:Interface|TypeAlias)Declaration$/.test(node.type) ? listWords([node]) : [],
        parameterWords: isFunction(node) ? listWords(node.params) : [],
      };
    });
  });
}

/** Returns `{ name, path }` for each function that `lib` exports with a parameter whose type is or contains `Actor`. */
export function findActorFunctions() {
  const paths = globSync("lib/**/*.ts", { exclude: ["**/*.test.ts", "**/generated"] });
  const declarations = paths.flatMap(parseDeclarations);
  const actorTypes = new Set(["Actor"]);
  // Iterating a Set also visits the entries added meanwhile.
  for (const type of actorTypes)
    for (const { name, typeWords } of declarations) if (typeWords.includes(type)) actorTypes.add(name);
  return declarations
    .filter(({ isExported, parameterWords }) => isExported && parameterWords.some((word) => actorTypes.has(word)))
    .map(({ name, path }) => ({ name, path }));
}
