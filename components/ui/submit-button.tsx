"use client";

import { LoaderCircle } from "lucide-react";
import type { ComponentProps, MouseEvent, ReactNode } from "react";
import { useFormStatus } from "react-dom";
import { Button } from "./button";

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

const doubleTap = { ms: 500, pixels: 30 };

let lastTap = { at: -Infinity, x: 0, y: 0 };

/**
 * Whether a click is the second of a double click or tap, which a button that changes something must ignore.
 * A quick server has answered the first by then, and "Reopen" may stand where "Close" was.
 */
export function isSecondTap({ nativeEvent, detail, timeStamp, clientX, clientY }: MouseEvent): boolean {
  // A phone does not always count taps in `detail`.
  if ((nativeEvent as PointerEvent).pointerType !== "touch") return detail > 1;
  const isSecond =
    timeStamp - lastTap.at < doubleTap.ms &&
    Math.hypot(clientX - lastTap.x, clientY - lastTap.y) < doubleTap.pixels;
  lastTap = { at: timeStamp, x: clientX, y: clientY };
  return isSecond;
}
