import { useSyncExternalStore } from "react";
import { recall, remember } from "@/components/ui/tab-memory";
import { isTooLateFor, type Stay } from "@/lib/core/stay";

const memoryKey = () => `stay ${location.pathname}${location.search}`;
const listeners = new Set<() => void>();

/** A choice that is not in the page's address would be lost to Back and reload. */
export function rememberStay(stay: Stay): void {
  remember(memoryKey(), JSON.stringify(stay));
  for (const listener of listeners) listener();
}

export const recallStay = (now: Date) => readStay(recall(memoryKey()), now);

/** The stay that she has chosen in this page's form and not searched for yet. */
export function useChosenStay(now: Date): Stay | undefined {
  const written = useSyncExternalStore(
    subscribe,
    () => recall(memoryKey()),
    () => undefined,
  );
  return readStay(written, now);
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function readStay(written: string | undefined, now: Date): Stay | undefined {
  const stay: Stay | undefined = written && JSON.parse(written);
  return stay && !isTooLateFor(stay, now) ? stay : undefined;
}
