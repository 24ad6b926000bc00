import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const MS_PER_TICK = 10;

/** Returns an empty string if the process has exited. */
function readProcFile(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}

const listChildPids = (pid: number): number[] =>
  readProcFile(pid, `task/${pid}/children`).match(/\d+/g)?.map(Number) ?? [];

export function findWorkerPid(parentPid: number): number {
  const pid = listChildPids(parentPid).find((id) => readProcFile(id, "cmdline").includes("\0worker"));
  assert(pid, `Process ${parentPid} has no worker child.`);
  return pid;
}

/** `VmRSS` is the resident size now, and `VmHWM` its peak. */
export const readMemoryMegabytes = (pid: number, field: "VmRSS" | "VmHWM"): number =>
  Number(readProcFile(pid, "status").match(new RegExp(`${field}:\\s*(\\d+)`))?.[1]) / 1024;

/** Returns the CPU time of `pid` and of its children, running or exited. */
export function readCpuMs(pid: number): number {
  const ticks = readProcFile(pid, "stat")
    .replace(/^.*\) /s, "")
    .split(" ")
    .slice(11, 15);
  return [...ticks.map((count) => Number(count) * MS_PER_TICK), ...listChildPids(pid).map(readCpuMs)].reduce(
    (sum, ms) => sum + ms,
    0,
  );
}
