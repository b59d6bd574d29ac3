"use client";

import type { ReactNode } from "react";
import { SelectField } from "@/components/ui/fields";

/** Sends its form as soon as a spot is chosen. */
export function SpotPicker(props: { label: string; defaultValue: string; children: ReactNode }) {
  return <SelectField name="spot" onChange={(event) => event.target.form?.requestSubmit()} {...props} />;
}
