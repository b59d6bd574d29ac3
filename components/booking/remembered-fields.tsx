"use client";

import type { ReactNode } from "react";

const keyOf = ({ name }: HTMLInputElement) => `checkout.${name}`;

function withStorage(work: (storage: Storage) => void) {
  try {
    work(sessionStorage);
  } catch {
    // A browser may refuse storage. The form works without it.
  }
}

function remember(group: HTMLElement | null) {
  if (!group) return;
  const inputs = [...group.querySelectorAll("input")];
  const save = () =>
    withStorage((storage) => {
      for (const input of inputs) storage.setItem(keyOf(input), input.value);
    });
  // On a slow connection she is in a field before the scripts arrive, and would type behind the old text.
  const idle = inputs.filter((input) => input !== document.activeElement);
  withStorage((storage) => {
    for (const input of idle) input.value ||= storage.getItem(keyOf(input)) ?? "";
  });
  save();
  group.addEventListener("input", save);
  return () => group.removeEventListener("input", save);
}

/**
 * Keeps what was typed until the tab is closed. The form itself goes when the spot is taken or she
 * backs out of paying, and her next try may be at another spot.
 */
export function RememberedFields({ children }: { children: ReactNode }) {
  return (
    <div ref={remember} className="contents">
      {children}
    </div>
  );
}
