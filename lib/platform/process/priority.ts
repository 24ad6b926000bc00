import { getPriority, setPriority } from "node:os";

/** Raises this process's nice value by 10, so that web requests get the CPU before bulk work. */
export const lowerProcessPriority = (): void => setPriority(Math.min(19, getPriority() + 10));
