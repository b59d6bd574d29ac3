"use client";

function keep(marker: HTMLElement | null) {
  const form = marker?.closest("form");
  const prevent = (event: Event) => event.preventDefault();
  form?.addEventListener("reset", prevent);
  return () => form?.removeEventListener("reset", prevent);
}

/** React resets a form after its action, which would set controlled selects and radios apart from their state. */
export function KeepValues() {
  return <span hidden ref={keep} />;
}
