"use client";

import { useState } from "react";
import { TextField } from "@/components/ui/fields";

type Period = Record<"from" | "to", string>;

/** A download has no page to show a refusal on, so the browser stops a period that runs backwards. */
export function PeriodFields({ labels, from, to }: Period & { labels: Period }) {
  const [firstDay, setFirstDay] = useState(from);
  const shared = { type: "date", required: true, className: "max-sm:col-span-2" };
  return (
    <>
      <TextField
        {...shared}
        name="from"
        label={labels.from}
        defaultValue={from}
        onChange={(event) => setFirstDay(event.target.value)}
      />
      <TextField {...shared} name="to" label={labels.to} defaultValue={to} min={firstDay} />
    </>
  );
}
