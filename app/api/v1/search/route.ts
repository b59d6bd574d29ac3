import { publicContext } from "@/lib/public-context";
import { listInputs } from "@/lib/search/search-input";
import { searchSpots } from "@/lib/search/search-spots";
import { apiRoute } from "@/lib/web/api";

export const GET = apiRoute((input, request) => {
  const { searchParams } = new URL(request.url);
  const lists = Object.fromEntries(listInputs.map((name) => [name, searchParams.getAll(name)]));
  return searchSpots(publicContext(), { ...input, ...lists });
});
