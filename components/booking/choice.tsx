"use client";

import { type ReactNode, use } from "react";
import { FormStateContext } from "@/components/ui/action-form";

interface ChoiceProps {
  name: string;
  value: string;
  /** Draws the choice, with `has-checked:` for the one that is made. */
  className: string;
  children: ReactNode;
}

/** A radio button that looks like whatever it holds. One of its group must be chosen. */
export function Choice({ name, value, className, children }: ChoiceProps) {
  const { values } = use(FormStateContext);
  return (
    <label className={`relative outline-offset-2 outline-accent has-focus-visible:outline-2 ${className}`}>
      <input
        type="radio"
        name={name}
        value={value}
        required
        defaultChecked={values?.[name] === value}
        className="absolute inset-0 size-full cursor-pointer opacity-0"
      />
      {children}
    </label>
  );
}
