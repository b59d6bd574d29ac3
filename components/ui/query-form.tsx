"use client";

import { useRouter } from "next/navigation";
import { type ComponentProps, type SubmitEvent, useTransition } from "react";

/**
 * A plain GET form. With JavaScript it loads the page in place, leaves empty fields out of the
 * address, and is `aria-busy` meanwhile, which dims whatever is marked `stale-while-busy`.
 */
export function QueryForm({
  action,
  scroll = true,
  ...props
}: ComponentProps<"form"> & { action: string; scroll?: boolean }) {
  const router = useRouter();
  const [isLoading, startLoading] = useTransition();

  function load(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const fields = [...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value)]);
    const query = new URLSearchParams(fields.filter(([, value]) => value !== ""));
    startLoading(() => router.push(`${action}?${query}`, { scroll }));
  }

  return <form action={action} onSubmit={load} aria-busy={isLoading} {...props} />;
}
