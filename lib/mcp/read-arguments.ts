import { z } from "zod";
import type { Language } from "@/lib/core/language";
import { translator } from "@/lib/platform/translator";
import { inlineText } from "./inline-text";

export type Arguments = Record<string, unknown>;

/** What models write for an argument that they mean to leave out. */
const wordsForNothing: unknown[] = ["null", "undefined", "None"];

/** Sorts a call's arguments into those of the tool, read as the model meant them, and the names of the rest. */
export function createArgumentReader(input: z.ZodObject) {
  const { properties = {}, required = [] } = z.toJSONSchema(input, { io: "input" });

  function read(name: string, value: unknown): unknown {
    if (!required.includes(name) && wordsForNothing.includes(value)) return undefined;
    const property = properties[name];
    const isList = typeof property === "object" && property.type === "array";
    return isList && typeof value === "string" ? parseOrKeep(value) : value;
  }

  return (given: Arguments) => ({
    declared: Object.fromEntries(Object.keys(properties).map((name) => [name, read(name, given[name])])),
    // Every tool words its refusals in the `language`, also one that does not publish it.
    ignored: Object.keys(given).filter((name) => name !== "language" && !Object.hasOwn(properties, name)),
  });
}

/** Some hosts pass a list on as JSON text. Any other text is for the use case to refuse. */
function parseOrKeep(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Names what was ignored beside what the tool does take, so that the model can correct its call. */
export function ignoredNotice(ignored: string[], input: z.ZodObject, language: Language): string | undefined {
  if (ignored.length === 0) return undefined;
  const known = Object.keys(input.shape);
  return translator(language)("mcp.ignoredArguments", {
    names: ignored.map((name) => (/^\w+$/.test(name) ? name : inlineText(name))).join(", "),
    count: known.length,
    known: known.join(", "),
  });
}
