"use client";

import { LoaderCircle } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { useFormStatus } from "react-dom";
import { Button } from "./button";

/** Sends its form once: while the answer is awaited it spins, keeps the focus and ignores presses. */
export function SubmitButton({
  icon,
  children,
  ...props
}: ComponentProps<typeof Button> & { icon?: ReactNode }) {
  const { pending } = useFormStatus();
  return (
    <Button
      type="submit"
      aria-disabled={pending || undefined}
      onClick={(event) => pending && event.preventDefault()}
      {...props}
    >
      {pending ? <LoaderCircle className="motion-safe:animate-spin" /> : icon}
      {children}
    </Button>
  );
}
