import type { Model } from "#engines/model/batch-completer";
import { forEachWithConcurrency } from "#lib/platform/model/for-each-with-concurrency";

/** Returns the results of `callback` in the order of `items`. */
export type MapWithProgress = <Item, Output>(
  items: Item[],
  callback: (item: Item) => Promise<Output>,
) => Promise<Output[]>;

/** Returns a map function that stays within the concurrency limit of `model`, and calls `onProgress` for each item. */
export function createMapWithProgress(
  model: Model,
  onProgress: (done: number, total: number) => void,
): MapWithProgress {
  return async (items, callback) => {
    const outputs: Awaited<ReturnType<typeof callback>>[] = [];
    let doneCount = 0;
    onProgress(doneCount, items.length);
    await forEachWithConcurrency(items, model, async (item, index) => {
      outputs[index] = await callback(item);
      onProgress(++doneCount, items.length);
    });
    return outputs;
  };
}
