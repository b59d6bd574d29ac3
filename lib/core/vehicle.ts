export const dimensions = ["length", "width", "height"] as const;
export type Dimension = (typeof dimensions)[number];

export type VehicleSize = `vehicle_${Dimension}_cm`;

/** Under the names of a search's inputs. She may give any of the three. */
export type Vehicle = Partial<Record<VehicleSize, number | null>>;

/** Null where the owner states none. */
export type SizeLimits = Record<`max_${Dimension}_cm`, number | null>;

export const sizeName = (dimension: Dimension): VehicleSize => `vehicle_${dimension}_cm`;

export const vehicleSizes = dimensions.map(sizeName);

/** In centimetres. Metres and millimetres fall outside, and so are refused rather than misread. */
export const vehicleRanges: Record<Dimension, { min: number; max: number }> = {
  length: { min: 100, max: 2500 },
  width: { min: 50, max: 1000 },
  height: { min: 100, max: 1000 },
};

/** Each is on the large side of its kind, with the mirrors folded, so that "fits" holds for most of them. */
export const vehiclePresets = {
  car: { vehicle_length_cm: 470, vehicle_width_cm: 185, vehicle_height_cm: 160 },
  suv: { vehicle_length_cm: 490, vehicle_width_cm: 195, vehicle_height_cm: 180 },
  van: { vehicle_length_cm: 600, vehicle_width_cm: 205, vehicle_height_cm: 260 },
  camper: { vehicle_length_cm: 700, vehicle_width_cm: 235, vehicle_height_cm: 300 },
} satisfies Record<string, Vehicle>;

export type VehiclePreset = keyof typeof vehiclePresets;

export const presetNames = Object.keys(vehiclePresets) as VehiclePreset[];

export function presetOf(vehicle: Vehicle): VehiclePreset | undefined {
  return presetNames.find((name) =>
    vehicleSizes.every((size) => vehiclePresets[name][size] === vehicle[size]),
  );
}

export function givenDimensions(vehicle: Vehicle): Dimension[] {
  return dimensions.filter((dimension) => vehicle[sizeName(dimension)]);
}

export interface Fit {
  verdict: "fits" | "not_stated" | "too_small";
  /** Those that the verdict is about. */
  dimensions: Dimension[];
}

/** Undefined if she gave no size. A search applies the same rule in `passes_filters` and on its sketches. */
export function fitOf(vehicle: Vehicle, limits: SizeLimits): Fit | undefined {
  const given = givenDimensions(vehicle);
  if (given.length === 0) return undefined;
  const limitOf = (dimension: Dimension) => limits[`max_${dimension}_cm`];
  const exceeded = given.filter(
    (dimension) => (vehicle[sizeName(dimension)] ?? 0) > (limitOf(dimension) ?? Infinity),
  );
  if (exceeded.length > 0) return { verdict: "too_small", dimensions: exceeded };
  const unstated = given.filter((dimension) => limitOf(dimension) === null);
  if (unstated.length > 0) return { verdict: "not_stated", dimensions: unstated };
  return { verdict: "fits", dimensions: given };
}
