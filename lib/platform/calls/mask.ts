import { withoutPasses } from "@/lib/core/withhold";

export type Masked = Record<string, string | number>;

const maxLength = 120;
const dayOrTime = /^\d{1,4}([-/:h]\d{1,4}){1,2}$/;
const smallNumber = /^\d{1,3}(\.\d)?$/;

/** The only shapes in which a field keeps its digits. */
const harmless: Record<string, RegExp> = {
  destination: /^\d{4}$/,
  from: dayOrTime,
  to: dayOrTime,
  start_time: dayOrTime,
  end_time: dayOrTime,
  days: smallNumber,
  radius_km: smallNumber,
  spot_id: /^[a-z\d]{1,10}$/,
  spot_ids: /^[a-z\d]{1,10}(,[a-z\d]{1,10})*$/,
};

/** How Oprit itself names a place with a postcode: "1000 Brussel", or "Kerkstraat, 2440 Geel". */
const nameWithPostcode = /^([^\p{N}\p{C}@]+, )?\d{4} [^\p{N}\p{C}@]+$/u;

/**
 * A call's values as they may be kept. Every word with a digit or an @ becomes "#", because nothing
 * tells a house number from a postcode in "Chaussée de Waterloo 1151", and a position has many spellings.
 */
export function mask(values: Record<string, unknown>): Masked {
  const masked: Masked = {};
  for (const [name, value] of Object.entries(values)) {
    if (value == null || value === "") continue;
    const typed = name === "cursor" ? "…" : asText(value).slice(0, maxLength).trim();
    if (harmless[name]?.test(typed)) masked[name] = typeof value === "number" ? value : typed;
    else masked[name] = withoutNumbers(withoutPasses(typed));
  }
  return masked;
}

/** How a call was understood. In Oprit's own name for a place, four digits are never a house number. */
export function maskUnderstood(values: Record<string, unknown>): Masked {
  const { destination } = values;
  const hasPostcode = typeof destination === "string" && nameWithPostcode.test(destination);
  return { ...mask(values), ...(hasPostcode && { destination: destination.slice(0, maxLength) }) };
}

function asText(value: unknown): string {
  const parts = Array.isArray(value) ? value.slice(0, 10) : [value];
  return parts.map((part) => (typeof part === "object" ? "…" : String(part))).join();
}

function withoutNumbers(text: string): string {
  // This also takes out what PostgreSQL cannot store, which would cost a whole batch.
  const words = text.split(/[\s\p{C}]+/u).filter(Boolean);
  return words.map((word) => (/[\p{N}@]/u.test(word) ? "#" : word)).join(" ");
}
