"use client";

import { LoaderCircle } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { useFormStatus } from "react-dom";
import { Button } from "./button";
import { isSecondTap } from "./second-tap";

/** Sends its form once, even on a double tap. While the answer is awaited it spins and keeps the focus. */
export function SubmitButton({
  icon,
  children,
  ...props
}: ComponentProps<typeof Button> & { icon?: ReactNode }) {
  const { pending, data } = useFormStatus();
  const wasPressed = pending && (!props.name || data?.get(props.name) === props.value);
  return (
    <Button
      type="submit"
      aria-disabled={pending || undefined}
      onClick={(event) => (isSecondTap(event) || pending) && event.preventDefault()}
      {...props}
    >
      {wasPressed ? <LoaderCircle className="motion-safe:animate-spin" /> : icon}
      {children}
    </Button>
  );
}
