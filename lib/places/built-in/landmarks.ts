import type { Row } from "./row";

export const airports: Row[] = [
  [
    "Brussels Airport; Zaventem Airport; Brussels Airport-Zaventem; Bruxelles-National; Brussel-Nationaal; BRU",
    50.898,
    4.483,
    10,
  ],
];
export const hospitals: Row[] = [];
export const venues: Row[] = [];
export const landmarks: Row[] = [["Atomium", 50.8949, 4.3415, 9]];
export const metroStops: Row[] = [];
export const streets: Row[] = [];
