"use client";

import type { ReactNode } from "react";
import { recall, remember } from "@/components/ui/tab-memory";

const keyOf = ({ name }: HTMLInputElement) => `checkout.${name}`;

function keepTyped(group: HTMLElement | null) {
  if (!group) return;
  const inputs = [...group.querySelectorAll("input")];
  const save = () => {
    for (const input of inputs) remember(keyOf(input), input.value);
  };
  // On a slow connection she is in a field before the scripts arrive, and would type behind the old text.
  const idle = inputs.filter((input) => input !== document.activeElement);
  for (const input of idle) input.value ||= recall(keyOf(input)) ?? "";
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
    <div ref={keepTyped} className="contents">
      {children}
    </div>
  );
}
