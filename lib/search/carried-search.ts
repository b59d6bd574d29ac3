import { text } from "@/lib/core/input";
import type { CarriedSearch } from "@/lib/core/links";
import { searchOptionsInput } from "./search-input";

const setByTheDoor = ["language", "limit", "cursor"];
const names = ["destination", ...Object.keys(searchOptionsInput.shape)].filter(
  (name) => !setByTheDoor.includes(name),
);

// Half a surrogate pair cannot be stored as JSON.
const valueInput = text(200)
  .min(1)
  .refine((value) => !/\p{Surrogate}/u.test(value));

const isPlain = (value: unknown) => typeof value === "string" || typeof value === "number";

/** The search in an address, a form or an order. Its values are judged when it is searched for again. */
export function carriedSearch(input: Record<string, unknown>): CarriedSearch {
  return Object.fromEntries(
    names.flatMap((name) => {
      const { data } = valueInput.safeParse([input[name]].flat().filter(isPlain).join());
      return data ? [[name, data]] : [];
    }),
  );
}
