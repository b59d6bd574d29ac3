import { parseInput } from "@/lib/core/input";
import { givenDimensions, type Vehicle } from "@/lib/core/vehicle";
import { vehicleQuery } from "@/lib/core/vehicle-query";
import { filtersInput, searchErrors } from "@/lib/search/search-input";
import { dropCookie, keepCookie, readCookie } from "./cookies";

const cookie = "oprit_vehicle";
const yearSeconds = 365 * 24 * 60 * 60;

const vehicleInput = filtersInput.pick({
  vehicle_length_cm: true,
  vehicle_width_cm: true,
  vehicle_height_cm: true,
});

/** Refuses a size as a search does. */
export const parseVehicle = (input: unknown): Vehicle => parseInput(vehicleInput, input, searchErrors);

/** The vehicle in an address or a search's filters, if it names one that can be read. */
export function vehicleIn(values: unknown): Vehicle | undefined {
  const { data } = vehicleInput.safeParse(values);
  return data && givenDimensions(data).length > 0 ? data : undefined;
}

/** It fills in new searches and judges spots. What a search finds depends on its address alone. */
export async function readRememberedVehicle(): Promise<Vehicle | undefined> {
  return vehicleIn(Object.fromEntries(new URLSearchParams(await readCookie(cookie))));
}

/** A vehicle without a size is forgotten. */
export async function rememberVehicle(vehicle: Vehicle): Promise<void> {
  const sizes = String(new URLSearchParams(vehicleQuery(vehicle)));
  await (sizes ? keepCookie(cookie, sizes, yearSeconds) : dropCookie(cookie));
}
