import { z } from "zod";
import { isAroundBelgium } from "@/lib/core/geo";
import { numeric } from "@/lib/core/input";
import type { Caller } from "../caller";

const pointHint = z.object({ latitude: numeric(z.number()), longitude: numeric(z.number()) });
const cityHint = z.object({ city: z.string(), country: z.literal("BE").nullish() });

/** Where the host believes that the driver is, as a destination. Abroad, she has to name one. */
export function userLocation({ hints }: Caller): string | undefined {
  const location = hints["openai/userLocation"];
  const point = pointHint.safeParse(location).data;
  if (!point) return cityHint.safeParse(location).data?.city;
  return isAroundBelgium(point) ? `${point.latitude.toFixed(4)}, ${point.longitude.toFixed(4)}` : undefined;
}
