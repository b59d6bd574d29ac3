import { expect, test } from "vitest";
import { walkingMinutes } from "@/lib/core/geo";
import { fitOf, presetOf, vehiclePresets } from "@/lib/core/vehicle";
import { anyVehicle, nextSearch, withVehicle } from "@/lib/core/vehicle-query";

const garage = { max_length_cm: 550, max_width_cm: null, max_height_cm: 200 };

test.each([
  [{ vehicle_length_cm: 550, vehicle_height_cm: 200 }, "fits", ["length", "height"]],
  [{ vehicle_length_cm: 551, vehicle_height_cm: 200 }, "too_small", ["length"]],
  [{ vehicle_width_cm: 300, vehicle_height_cm: 200 }, "not_stated", ["width"]],
  [vehiclePresets.camper, "too_small", ["length", "height"]],
])("%j in a garage of 550 by 200 cm: %s", (vehicle, verdict, dimensions) => {
  expect(fitOf(vehicle, garage)).toEqual({ verdict, dimensions });
});

test("without a size there is no verdict", () => {
  expect(fitOf({ vehicle_height_cm: null }, garage)).toBeUndefined();
});

test("a preset is known by all three of its sizes", () => {
  expect(presetOf({ ...vehiclePresets.van })).toBe("van");
  expect(presetOf({ ...vehiclePresets.van, vehicle_width_cm: null })).toBeUndefined();
});

test("a walk is longer than the straight line, and never no time", () => {
  expect([0, 640, 3000].map(walkingMinutes)).toEqual([1, 10, 47]);
});

test("a new search takes the remembered vehicle, unless the last one named another or none on purpose", () => {
  const remembered = { vehicle_length_cm: 650, vehicle_height_cm: 290 };
  const sizes = { vehicle_length_cm: "650", vehicle_height_cm: "290" };
  expect(nextSearch({ sort: "price" }, remembered)).toEqual({ sort: "price", ...sizes });
  expect(nextSearch({ vehicle_height_cm: "160" }, remembered)).toEqual({ vehicle_height_cm: "160" });
  expect(nextSearch(anyVehicle, remembered)).toEqual(anyVehicle);
  expect(withVehicle(anyVehicle, remembered)).toEqual(sizes);
});
