import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

/** Expands each directory in `paths` to its files with `extension`. With no `paths`, lists `$BENCH_DATA/<subject>`. */
export function listDataFiles(paths: string[], subject: string, extension: string): string[] {
  const roots = paths.length ? paths : [join(process.env.BENCH_DATA ?? "../shared/data", subject)].filter(existsSync);
  const listDirectory = (directory: string): string[] =>
    readdirSync(directory)
      .filter((name) => name.endsWith(extension))
      .sort()
      .map((name) => join(directory, name));
  return roots.flatMap((path) => (statSync(path).isDirectory() ? listDirectory(path) : path));
}

export function requireDataFiles(paths: string[], subject: string, extension: string): string[] {
  const files = listDataFiles(paths, subject, extension);
  if (!files.length) throw new Error(`Name a ${extension} file of ${subject}, or a directory of them.`);
  return files;
}
