const roundDistancesM = [50, 100, 250, 500, 1000, 2000, 5000, 10_000, 25_000, 50_000, 100_000];

/** A smaller ring crowds the destination, and a larger one is off the screen. */
const radiiPx = { least: 45, most: 900 };

/** At zoom 0 MapLibre draws the equator's 40,075 km in 512 pixels. */
const equatorMetresPerPx = 40_075_017 / 512;

/** The round distances that are worth a ring at this zoom. */
export function ringsAt(zoom: number, latitude: number) {
  const metresPerPx = (equatorMetresPerPx * Math.cos((latitude * Math.PI) / 180)) / 2 ** zoom;
  return roundDistancesM
    .map((metres) => ({ metres, radiusPx: metres / metresPerPx }))
    .filter(({ radiusPx }) => radiusPx >= radiiPx.least && radiusPx <= radiiPx.most);
}
