"use client";

import { type ReactNode, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { useNavigate } from "@/components/ui/connection";
import { SelectField } from "@/components/ui/fields";
import { SubmitButton } from "@/components/ui/submit-button";

export interface NewEndField {
  name: "to" | "end_time";
  label: string;
  options: { value: string; label: string }[];
  /** What the page was priced for. */
  priced: string;
  error?: string;
}

interface NewEndFieldsProps {
  /** The page's own address, without its query. */
  path: string;
  fields: NewEndField[];
  showPrice: string;
  /** The price and its pay button. */
  children: ReactNode;
}

/** Each choice loads its price, and until that has come the price of the earlier choice cannot be paid. */
export function NewEndFields({ path, fields, showPrice, children }: NewEndFieldsProps) {
  const { navigate } = useNavigate();
  const priced = new URLSearchParams(fields.map((field) => [field.name, field.priced])).toString();
  const [choice, setChoice] = useState({ fields, shown: priced });
  // Each answer of the server says how it understood the choice.
  if (choice.fields !== fields) setChoice({ fields, shown: priced });
  const shown = new URLSearchParams(choice.shown);

  function choose(name: string, value: string) {
    shown.set(name, value);
    setChoice({ fields, shown: shown.toString() });
    navigate(`${path}?${shown}`, { scroll: false, replace: true });
  }

  // React would undo a choice that she made before the scripts had come.
  const group = useRef<HTMLDivElement>(null);
  const keepEarlyChoices = useEffectEvent(() => {
    for (const { name, options, priced } of fields) {
      const value = group.current?.querySelector<HTMLSelectElement>(`[name=${name}]`)?.value;
      if (value && value !== priced && options.some((option) => option.value === priced)) choose(name, value);
    }
  });
  useLayoutEffect(() => keepEarlyChoices(), []);

  return (
    <>
      <div ref={group} className="flex flex-wrap gap-x-2 gap-y-3 has-aria-invalid:grid">
        {fields.map(({ name, label, options, error }) => (
          <SelectField
            key={name}
            name={name}
            label={label}
            value={shown.get(name) ?? ""}
            onChange={(event) => choose(name, event.target.value)}
            error={error}
            className={name === "to" ? "flex-2" : "flex-1"}
          >
            {options.map(({ value, label }) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </SelectField>
        ))}
        <SubmitButton variant="secondary" className="w-full">
          {showPrice}
        </SubmitButton>
      </div>
      <div aria-live="polite">
        <fieldset
          disabled={choice.shown !== priced}
          className="min-w-0 transition-opacity disabled:opacity-40"
        >
          {children}
        </fieldset>
      </div>
    </>
  );
}
