import { z } from "zod";

export const placeSchema = z.object({
  name: z.string(),
  kind: z.string(),
  latitude: z.number(),
  longitude: z.number(),
});

export type Place = z.output<typeof placeSchema>;
