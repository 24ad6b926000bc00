import { randomBytes } from "node:crypto";
import { existsSync, linkSync, renameSync, rmSync } from "node:fs";
import { writeFile } from "node:fs/promises";

/** A temporary path that becomes its target atomically. Disposing deletes whatever is left at `path`. */
export interface StagingPath extends Disposable {
  path: string;
  /** Moves `path` to the target, replacing an existing file. */
  commit(): void;
  /** Like `commit`, but returns false and changes nothing if the target exists. */
  commitIfAbsent(): boolean;
}

/** The caller creates a file or directory at `path` and commits it, so that `target` is never partially written. */
export function createStagingPath(
  target: string,
  path = `${target}.${randomBytes(4).toString("hex")}.partial`,
): StagingPath {
  return {
    path,
    commit: () => renameSync(path, target),
    commitIfAbsent() {
      // Unlike a rename, a hard link never replaces a file. But directories and some network drives cannot be linked.
      for (const move of [linkSync, renameSync]) {
        try {
          move(path, target);
          break;
        } catch (error) {
          if (existsSync(target)) return false;
          if (move === renameSync) throw error;
        }
      }
      return true;
    },
    [Symbol.dispose]: () => rmSync(path, { recursive: true, force: true }),
  };
}

/** Replaces `path` with `text`, or throws and leaves it unchanged. (write-file-atomic ignores a short write on a full disk.) */
export async function writeFileAtomically(path: string, text: string): Promise<void> {
  using staging = createStagingPath(path);
  await writeFile(staging.path, text, { flush: true });
  staging.commit();
}
