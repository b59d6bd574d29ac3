import type { ReactNode } from "react";
import { ChoiceInput } from "@/components/ui/fields";

interface ChoiceProps {
  name: string;
  value: string;
  /** Draws the choice, with `has-checked:` for the one that is made. */
  className: string;
  children: ReactNode;
}

/** A radio button that looks like whatever it holds. One of its group must be chosen. */
export function Choice({ name, value, className, children }: ChoiceProps) {
  return (
    <label className={`relative outline-offset-2 outline-accent has-focus-visible:outline-2 ${className}`}>
      <ChoiceInput
        type="radio"
        name={name}
        value={value}
        required
        className="absolute inset-0 size-full cursor-pointer opacity-0"
      />
      {children}
    </label>
  );
}
