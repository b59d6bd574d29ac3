import { z } from "zod";

const [day, time, amount] = [z.iso.date(), z.string().regex(/^\d\d:\d\d$/), z.string().regex(/^\d+\.\d\d$/)];
const stay = { from: day, to: day, start_time: time.nullable(), end_time: time.nullable() };

const spot = z.object({
  id: z.string(),
  name: z.string(),
  address: z.string(),
  distance_m: z.number(),
  price: z.object({ total: amount, average_per_day: amount }),
  available_spaces: z.int(),
  photo_url: z.url(),
  url: z.url(),
});

/** All that the widget of 0.1.1 reads from a result. Hosts still have that file, so never change this. */
export const releasedResult = z.object({
  destination: z.string(),
  destination_note: z.string().optional(),
  other_destinations: z.array(z.string()),
  radius_km: z.number(),
  ...stay,
  days: z.int(),
  more_with_hours: z.boolean(),
  more_url: z.url(),
  spots: z.array(spot),
  alternatives: z
    .object({
      further: z.object({ radius_km: z.number(), spot }).nullable(),
      other_days: z.array(z.object({ ...stay, spot })),
    })
    .optional(),
});

/** What its chips send, besides what they change. */
export function releasedInput({ destination, radius_km, from, to, start_time, end_time }, language) {
  return { destination, radius_km, language, from, to, ...(start_time && { start_time, end_time }) };
}
