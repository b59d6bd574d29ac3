"use client";

import { Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import { CheckedField } from "@/components/ui/checked-field";
import { SelectField, useTyped } from "@/components/ui/fields";
import type { OptionList } from "@/components/ui/option-list";
import { formatCompanyNumber, readCompanyNumber } from "@/lib/core/company-number";

type NumberTexts = Record<"label" | "error", string>;

interface CountryAndNumberProps {
  country: string;
  number?: string;
  texts: { country: string; belgian: NumberTexts; foreign: NumberTexts };
  countries: OptionList;
}

/** The country decides which number is asked for, and how it is checked. */
export function CountryAndNumber({ country: given, number, texts, countries }: CountryAndNumberProps) {
  const sent = useTyped("company.country")?.[0];
  const [chosen, choose] = useState<string>();
  const country = chosen ?? sent ?? given;
  const isBelgian = country === "BE";
  const { label, error } = isBelgian ? texts.belgian : texts.foreign;

  function check(typed: string) {
    const read = readCompanyNumber(typed, country);
    if (!read) return { error };
    return isBelgian ? { confirmation: `✓ ${formatCompanyNumber({ number: read, country })}` } : {};
  }

  return (
    <>
      <SelectField
        name="company.country"
        label={texts.country}
        defaultValue={given}
        autoComplete="billing country"
        onChange={(event) => choose(event.target.value)}
        options={countries}
      />
      <CheckedField
        name="company.number"
        label={label}
        defaultValue={number}
        placeholder={isBelgian ? "0123.456.749" : undefined}
        autoCapitalize="characters"
        check={check}
        digits={isBelgian ? 10 : undefined}
      />
    </>
  );
}

/**
 * A company in a few lines, which make way for its fields. They cannot be folded again, because the lines
 * would then no longer say what is sent.
 */
export function KnownCompany(props: { summary: ReactNode; change: string; children: ReactNode }) {
  const wasRefused = useTyped("company.name") !== undefined;
  return (
    <details
      open={wasRefused || undefined}
      onToggle={({ currentTarget: fold }) => {
        if (fold.open && !wasRefused) fold.querySelector("input")?.focus();
      }}
      className="open:[&>summary]:hidden"
    >
      <summary className="flex list-none flex-wrap items-start justify-between gap-x-3 gap-y-2 rounded-xl bg-sunken p-3.5">
        {props.summary}
        <span className="flex items-center gap-1.5 text-sm font-semibold text-accent-strong">
          <Pencil className="size-4" />
          {props.change}
        </span>
      </summary>
      {props.children}
    </details>
  );
}
