import { useSyncExternalStore } from "react";

const neverChanges = () => () => {};

/** False on the server, and in the browser until the page answers to input. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
}
