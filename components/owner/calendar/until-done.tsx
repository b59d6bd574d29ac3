"use client";

import { type ReactNode, use } from "react";
import { FormStateContext } from "@/components/ui/action-form";

/** In an `ActionForm`: the question, until the form's confirmation has answered it. */
export function UntilDone({ children }: { children: ReactNode }) {
  return use(FormStateContext).confirmation ? null : children;
}
