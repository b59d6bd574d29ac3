import { clsx } from "clsx";
import Link from "next/link";
import type { ComponentProps } from "react";

const variants = {
  primary: "bg-accent text-on-accent hover:bg-accent-strong",
  secondary: "border border-line-strong bg-surface text-ink hover:bg-sunken",
  quiet: "text-ink hover:bg-sunken",
  danger: "border border-danger bg-surface text-danger hover:bg-danger-soft",
};

const sizes = {
  small: "min-h-10 px-3.5 py-1.5 text-sm",
  medium: "min-h-12 px-5 py-2",
  large: "min-h-14 px-6 py-2 text-lg",
};

export interface ButtonLook {
  variant?: keyof typeof variants;
  size?: keyof typeof sizes;
  className?: string;
}

/** For an element that must look like a button and cannot be one of the components below. */
export function buttonClasses({ variant = "primary", size = "medium", className }: ButtonLook = {}): string {
  return clsx("button button-icons", variants[variant], sizes[size], className);
}

export function Button({ variant, size, className, ...props }: ButtonLook & ComponentProps<"button">) {
  return <button type="button" className={buttonClasses({ variant, size, className })} {...props} />;
}

export function ButtonLink({ variant, size, className, ...props }: ButtonLook & ComponentProps<typeof Link>) {
  return <Link className={buttonClasses({ variant, size, className })} {...props} />;
}
