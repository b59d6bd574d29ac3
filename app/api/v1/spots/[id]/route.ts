import { publicContext } from "@/lib/public-context";
import { getSpot } from "@/lib/search/get-spot";
import { apiRoute } from "@/lib/web/api";

export const GET = apiRoute<{ id: string }>((input) =>
  getSpot(publicContext(), { ...input, spot_id: input.id }),
);
