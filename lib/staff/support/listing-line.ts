import type { SpotRow } from "@/lib/listings/tables";
import { spots } from "@/lib/listings/tables";

export const listingLine = {
  id: spots.id,
  name: spots.name,
  status: spots.status,
  street: spots.street,
  postcode: spots.postcode,
  city: spots.city,
};

export type ListingLine = Pick<SpotRow, keyof typeof listingLine>;
