import { setImmediate as nextTurn } from "node:timers/promises";

/** A request needs several turns of the event loop, and waits this long for each. */
const sliceMs = 1;

/** For a long loop in a server: lets other requests be answered between its items. */
export async function* givingWay<Item>(items: AsyncIterable<Item> | Iterable<Item>): AsyncGenerator<Item> {
  let since = performance.now();
  for await (const item of items) {
    yield item;
    if (performance.now() - since < sliceMs) continue;
    await nextTurn();
    since = performance.now();
  }
}
