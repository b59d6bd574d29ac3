import { searchOptionsInput } from "@/lib/search/search-spots";
import type { PageQuery } from "./page-query";

const setByThePage = ["language", "limit", "cursor"];

/** The options in a results page's address that its form and its links carry along, such as the radius. */
export function searchOptionsOf(query: PageQuery): PageQuery {
  const names = Object.keys(searchOptionsInput.shape).filter((name) => !setByThePage.includes(name));
  return Object.fromEntries(names.map((name) => [name, query[name]]));
}
