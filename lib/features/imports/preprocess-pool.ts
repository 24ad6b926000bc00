import { availableParallelism } from "node:os";
import { type BatchPreprocessor, type PreprocessedBatch, preprocessBatch } from "./preprocess-batch.ts";

/** With more threads, the single writing connection is the bottleneck. */
const MAX_THREADS = 4;
/** Warming up a thread takes about as long as preprocessing this many applicants. */
const APPLICANTS_PER_THREAD = 1000;

/** Returns a preprocessor that uses worker threads, or the calling thread if `applicantCount` is small. */
export async function createPreprocessPool(applicantCount: number): Promise<BatchPreprocessor> {
  const maxThreads = Math.min(availableParallelism(), MAX_THREADS, Math.floor(applicantCount / APPLICANTS_PER_THREAD));
  if (!maxThreads) return preprocessBatch;
  // Loaded here, so that previews and small imports start faster.
  const { Piscina } = await import("piscina");
  // Tasks wait in the threads, so that these stay busy while the main thread compares applicants.
  const pool = new Piscina({
    filename: import.meta.url,
    minThreads: maxThreads,
    maxThreads,
    concurrentTasksPerWorker: 8,
  });
  return (...task) => pool.run(task);
}

/** The threads' entry point. */
export default (task: Parameters<BatchPreprocessor>): PreprocessedBatch => preprocessBatch(...task);
