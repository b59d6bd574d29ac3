import { publicContext } from "@/lib/context/public-context";
import { suggestPlaces } from "@/lib/places/suggest-places";
import { apiRoute } from "@/lib/web/api";

export const GET = apiRoute((input) => suggestPlaces(publicContext(), input));
