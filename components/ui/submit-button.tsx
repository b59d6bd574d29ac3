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

type Click = globalThis.MouseEvent;

// A phone does not always count taps in `detail`.
const isTouch = (click: Click) => (click as PointerEvent).pointerType === "touch";

function repeats(click: Click, first: Click | undefined): boolean {
  if (!isTouch(click)) return click.detail > 1;
  return (
    first !== undefined &&
    click.timeStamp - first.timeStamp < doubleTap.ms &&
    Math.hypot(click.clientX - first.clientX, click.clientY - first.clientY) < doubleTap.pixels
  );
}

let lastTap: Click | undefined;

/**
 * Whether a click is the second of a double click or tap, which a button that changes something must ignore.
 * A quick server has answered the first by then, and "Reopen" may stand where "Close" was.
 */
export function isSecondTap({ nativeEvent }: MouseEvent): boolean {
  const isSecond = repeats(nativeEvent, lastTap);
  if (isTouch(nativeEvent)) lastTap = nativeEvent;
  return isSecond;
}

/** For what a tap removes: the second tap would hit whatever lay beneath it. */
export function ignoreSecondTap({ nativeEvent: first }: MouseEvent): void {
  function ignore(click: Click) {
    if (!repeats(click, first)) return;
    click.preventDefault();
    click.stopPropagation();
  }
  addEventListener("click", ignore, { capture: true, once: true, signal: AbortSignal.timeout(doubleTap.ms) });
}
