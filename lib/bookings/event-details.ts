import type { Stay } from "@/lib/core/stay";
import type { Details } from "@/lib/platform/tables";
import type { BookingEventKind } from "./tables";

/** Their `reason` is someone's own words. In other events it is a code. */
export const eventsWithNote: BookingEventKind[] = [
  "cancelled",
  "monthly_ended",
  "day_dropped",
  "overstay_decided",
];

/** The stay before and after, from a `moved` event on the timeline. */
export const staysOfMove = ({ before, after }: Details): Stay[] =>
  [before, after].map((stay) => JSON.parse(String(stay)));
