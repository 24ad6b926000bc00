/** Like `Promise.all`, but rejects only after all `promises` have settled, so in-flight calls are journalled. */
export async function waitForAll<T extends readonly unknown[] | []>(
  promises: T,
): Promise<{ -readonly [K in keyof T]: Awaited<T[K]> }> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}
