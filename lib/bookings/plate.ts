import { z } from "zod";
import { text } from "@/lib/core/input";

/** Capitals with plain hyphens and single spaces. No pattern is refused: plates are personalised, or foreign. */
export function normalisePlate(typed: string): string {
  const plate = typed
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .toUpperCase()
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/ ?[\p{Pd}−] ?/gu, "-")
    .trim();
  // The standard Belgian plate is written one way, however it was typed.
  return plate.replace(/^(\d)[ .-]?([A-Z]{3})[ .-]?(\d{3})$/, "$1-$2-$3");
}

export const plateInput = text(30)
  .transform(normalisePlate)
  .pipe(
    z
      .string()
      .min(1)
      .refine((plate) => /[\p{L}\p{N}]/u.test(plate), { params: { reason: "plate" } }),
  );
