import type { CarriedSearch } from "./links";
import { type Vehicle, vehicleSizes } from "./vehicle";

/** The sizes that she gave, as query parameters or hidden form fields. */
export function vehicleQuery(vehicle: Vehicle = {}): Record<string, string> {
  return Object.fromEntries(
    vehicleSizes.flatMap((size) => (vehicle[size] ? [[size, String(vehicle[size])]] : [])),
  );
}

/** In an address, it says that she took her vehicle out of the search, and did not merely name none. */
export const anyVehicle = { vehicle: "any" };

/** The same search for another vehicle, or for none. */
export function withVehicle(search: CarriedSearch, vehicle?: Vehicle): CarriedSearch {
  const cleared = Object.fromEntries(vehicleSizes.map((size) => [size, undefined]));
  return { ...search, ...cleared, vehicle: undefined, ...vehicleQuery(vehicle) };
}

/** What a new search keeps of this one, with the remembered vehicle unless this one has settled the matter. */
export function nextSearch(search: CarriedSearch, remembered?: Vehicle): CarriedSearch {
  const isSettled = search.vehicle === anyVehicle.vehicle || vehicleSizes.some((size) => search[size]);
  return isSettled ? search : withVehicle(search, remembered);
}
