import { type RefObject, useEffect, useEffectEvent, useState } from "react";

/**
 * Holds back the form around `manager` while photos are on their way, and sends it once they have all
 * arrived. If one fails she stays, where it is named. Gives whether the form is being held back.
 */
export function useWaitForUploads(
  manager: RefObject<HTMLElement | null>,
  { isSending, failures }: { isSending: boolean; failures: number },
): boolean {
  const [held, setHeld] = useState<{ form: HTMLFormElement; button: HTMLElement | null; failures: number }>();

  const hold = useEffectEvent((event: SubmitEvent) => {
    if (!isSending || manager.current?.contains(event.submitter)) return;
    event.preventDefault();
    event.stopPropagation();
    setHeld({ form: event.target as HTMLFormElement, button: event.submitter, failures });
  });

  useEffect(() => {
    const stop = new AbortController();
    manager.current
      ?.closest("form")
      ?.addEventListener("submit", (event) => hold(event), { signal: stop.signal });
    return () => stop.abort();
  }, [manager]);

  useEffect(() => {
    if (!held || isSending) return;
    setHeld(undefined);
    if (failures === held.failures) held.form.requestSubmit(held.button);
    else manager.current?.querySelector<HTMLElement>("[role=alert]")?.focus();
  }, [held, isSending, failures, manager]);

  return held !== undefined;
}
