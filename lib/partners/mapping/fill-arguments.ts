import { type Call, placeholder, placeholdersIn } from "./mapping";

export type Values = Record<string, string | number | null | undefined>;

/** A placeholder that stands alone keeps its type. An argument that needs an absent value is left out. */
export function fillArguments(template: Call["arguments"], values: Values): Record<string, unknown> {
  const filled = Object.entries(template).map(([name, part]) => [name, fill(part, values)]);
  return Object.fromEntries(filled.filter(([, value]) => value !== undefined));
}

function fill(part: Call["arguments"][string], values: Values): unknown {
  if (Array.isArray(part)) return part.map((item) => fill(item, values));
  if (part && typeof part === "object") return fillArguments(part, values);
  if (typeof part !== "string") return part;
  const names = placeholdersIn(part);
  if (names.some((name) => values[name] == null)) return undefined;
  const [first = ""] = names;
  return part === `{${first}}` ? values[first] : part.replace(placeholder, (_, name) => String(values[name]));
}
