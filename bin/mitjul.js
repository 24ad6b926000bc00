#!/usr/bin/env node
// Under node_modules, Node strips no types, Next.js cannot build, and the directory may be read-only. So an installed
// Mitjul runs from a copy that is laid out like a checkout, and this one file is JavaScript.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { dirname, join, resolve, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const packageDirectory = fileURLToPath(new URL("..", import.meta.url));
const require = createRequire(import.meta.url);
/** @type {{ files: string[], dependencies: object }} */
const manifest = require("../package.json");

/**
 * Returns the real path of package `name`, whether it is hoisted or nested.
 * @param {string} name
 */
function findPackage(name) {
  const path = require.resolve
    .paths(name)
    ?.map((directory) => join(directory, name))
    .find(fs.existsSync);
  return path && fs.realpathSync(path);
}

/** Returns the working copy's symbolic links, as a map from path to target. */
function findLinks() {
  const links = Object.keys(manifest.dependencies).map((name) => {
    const target = findPackage(name);
    if (!target) throw new Error(`The package ${name} is missing. Install Mitjul again.`);
    return /** @type {const} */ ([`node_modules/${name}`, target]);
  });
  const linksByPath = new Map(links);
  // `prepare` rebuilds when this file changes, so that the web app gets updated transitive dependencies.
  const lock = findPackage(".package-lock.json");
  return lock ? linksByPath.set("installed.json", lock) : linksByPath;
}

/**
 * @param {string} path
 * @returns {string[]}
 */
function listFiles(path) {
  if (!fs.statSync(join(packageDirectory, path)).isDirectory()) return [path];
  return fs.readdirSync(join(packageDirectory, path)).flatMap((name) => listFiles(join(path, name)));
}

/** @param {(string | Buffer)[]} parts */
function hashParts(parts) {
  const digest = createHash("sha256");
  for (const part of parts) digest.update(part);
  return digest.digest("hex").slice(0, 12);
}

/**
 * Keeps the most recent previous copy, because a `serve` process may still be running from it.
 * @param {string} cacheDirectory
 * @param {string} current
 */
function removeOldCopies(cacheDirectory, current) {
  const previousCopies = fs
    .readdirSync(cacheDirectory)
    .map((name) => join(cacheDirectory, name))
    .filter((path) => !path.startsWith(current))
    .sort((a, b) => fs.statSync(b).mtimeMs - fs.statSync(a).mtimeMs);
  for (const path of previousCopies.slice(1)) fs.rmSync(path, { recursive: true, force: true });
}

/** @param {string} home */
function ensureWorkingCopy(home) {
  if (home.split(sep).includes("node_modules"))
    throw new Error(`MITJUL_HOME must be outside node_modules, which npm empties: ${home}`);
  const links = findLinks();
  const files = ["package.json", ...manifest.files.filter((entry) => !entry.startsWith("!"))]
    .flatMap(listFiles)
    .map((path) => /** @type {const} */ ([path, fs.readFileSync(join(packageDirectory, path))]));
  // Named by content hash, because two commits may have the same version number.
  const cacheDirectory = join(home, "copies", hashParts([packageDirectory]));
  const copy = join(cacheDirectory, hashParts([...files, ...links].flat()));
  if (fs.existsSync(copy)) return copy;

  // Built in a temporary directory and renamed, so that no process sees a partial copy. This file cannot import
  // `createStagingPath`, which is TypeScript.
  fs.mkdirSync(cacheDirectory, { recursive: true, mode: 0o700 });
  const partial = fs.mkdtempSync(`${copy}.`);
  /** @param {string} path */
  const preparePath = (path) => {
    fs.mkdirSync(dirname(join(partial, path)), { recursive: true });
    return join(partial, path);
  };
  for (const [path, content] of files) fs.writeFileSync(preparePath(path), content);
  for (const [path, target] of links) fs.symlinkSync(target, preparePath(path));
  try {
    fs.renameSync(partial, copy);
  } catch (error) {
    fs.rmSync(partial, { recursive: true });
    if (fs.existsSync(copy)) return copy;
    throw error;
  }
  removeOldCopies(cacheDirectory, copy);
  return copy;
}

let copy = "";
try {
  // npm only warns about an `engines` mismatch.
  if (Number.parseInt(process.versions.node, 10) < 26)
    throw new Error(`Node 26 or later is needed, not ${process.version}.`);
  process.env.MITJUL_HOME ||= join(homedir(), ".mitjul");
  copy = ensureWorkingCopy(resolve(process.env.MITJUL_HOME));
} catch (error) {
  const { message, syscall } = /** @type {NodeJS.ErrnoException} */ (error);
  console.error(`mitjul: ${message}${syscall ? ". MITJUL_HOME must name a folder that you can write to." : ""}`);
  process.exit(1);
}
await import(pathToFileURL(join(copy, "cli/main.ts")).href);
