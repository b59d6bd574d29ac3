import type { CarriedSearch } from "./links";
import { type Vehicle, vehicleSizes } from "./vehicle";

/** The sizes that she gave, as query parameters or hidden form fields. */
export function vehicleQuery(vehicle: Vehicle = {}): Record<string, string> {
  return Object.fromEntries(
    vehicleSizes.flatMap((size) => (vehicle[size] ? [[size, String(vehicle[size])]] : [])),
  );
}

/** The same search for another vehicle, or for none. */
export function withVehicle(search: CarriedSearch, vehicle?: Vehicle): CarriedSearch {
  const cleared = Object.fromEntries(vehicleSizes.map((size) => [size, undefined]));
  return { ...search, ...cleared, ...vehicleQuery(vehicle) };
}
