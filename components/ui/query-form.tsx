"use client";

import type { ComponentProps, SubmitEvent } from "react";
import { leaveIfReachable, useNavigate } from "./connection";

interface QueryFormProps extends Omit<ComponentProps<"form">, "onSubmit"> {
  action: string;
  scroll?: boolean;
  /** The answer is a file, not a page. */
  download?: boolean;
}

/**
 * A plain GET form. With JavaScript it loads the page in place, leaves empty fields out of the address,
 * stays as it is without a connection, and is `aria-busy` meanwhile, which dims whatever is marked
 * `stale-while-busy`.
 */
export function QueryForm({ action, scroll, download, ...props }: QueryFormProps) {
  const { navigate, isLoading } = useNavigate();

  function load(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget, event.submitter);
    const fields = [...form].map(([name, value]) => [name, String(value)]);
    const path = `${action}?${new URLSearchParams(fields.filter(([, value]) => value !== ""))}`;
    if (download) void leaveIfReachable(() => location.assign(path));
    else navigate(path, { scroll });
  }

  // biome-ignore lint/correctness/noRestrictedElements: This is the form that the others use.
  return <form action={action} onSubmit={load} aria-busy={isLoading} {...props} />;
}
