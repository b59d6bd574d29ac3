import { suggestPlaces } from "@/lib/places/suggest-places";
import { publicContext } from "@/lib/public-context";
import { apiRoute } from "@/lib/web/api";

export const GET = apiRoute((input) => suggestPlaces(publicContext(), input));
