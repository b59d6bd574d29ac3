import { publicContext } from "@/lib/public-context";
import { searchSpots } from "@/lib/search/search-spots";
import { apiRoute } from "@/lib/web/api";

export const GET = apiRoute((input) => searchSpots(publicContext(), input));
