import { appendFile, readFile } from "node:fs/promises";
import { type Call, callSchema, type Journal } from "#engines/model/journal";

/** Returns a JSON Lines journal. Each entry starts with a newline, so a truncated write corrupts no other entry. */
export function createFileJournal(path: string): Journal {
  return {
    read: async () => (await readFile(path, "utf8").catch(handleMissingFile)).split("\n").flatMap(parseLine),
    append: (call) => appendFile(path, `\n${JSON.stringify(call)}`, { mode: 0o600 }),
  };
}

export function handleMissingFile(error: NodeJS.ErrnoException): string {
  if (error.code === "ENOENT") return "";
  throw error;
}

function parseLine(line: string): Call[] {
  try {
    return [callSchema.parse(JSON.parse(line))];
  } catch {
    return [];
  }
}
