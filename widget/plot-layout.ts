import { type Coordinates, type Position, project } from "@/lib/core/geo";

/** In pixels from the plot's middle, where the destination is. North is up. */
export interface Box extends Position {
  width: number;
  height: number;
}

type Size = Pick<Box, "width" | "height">;

const pinHeight = 28;
const ringStepsM = [50, 100, 250, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000];
const maxRings = 4;
const marginPx = 16;
const gapPx = 3;

/** Room for a pin's number and its price. */
export const pinWidthFor = (price: string) => 40 + 7 * price.length;

/** Metres east and north of the destination. */
function offsetOf(point: Coordinates, destination: Coordinates): Position {
  const [to, from] = [project(point), project(destination)];
  return { x: to.x - from.x, y: to.y - from.y };
}

const directions = ["n", "ne", "e", "se", "s", "sw", "w", "nw"] as const;

export function directionOf(point: Coordinates, destination: Coordinates) {
  const { x, y } = offsetOf(point, destination);
  return directions.at(Math.round(Math.atan2(x, y) / (Math.PI / 4))) ?? "n";
}

/**
 * Rings at round distances, and for each spot a dot at its position with a pin beside it.
 * Neighbours share a public point, so a pin moves to the nearest free room rather than hide another.
 */
export function layOutPlot<Spot extends Coordinates & { pinWidth: number }>(
  destination: Coordinates,
  spots: Spot[],
  plot: Size,
) {
  const offsets = spots.map((spot) => ({ spot, ...offsetOf(spot, destination) }));
  const furthestM = Math.max(100, ...offsets.map(({ x, y }) => Math.hypot(x, y)));
  const stepM = ringStepsM.find((step) => step * maxRings >= furthestM) ?? furthestM;
  const ringCount = Math.ceil(furthestM / stepM);
  const scale = (Math.min(plot.width, plot.height) / 2 - marginPx) / (ringCount * stepM);
  const rings = Array.from({ length: ringCount }, (_, index) => {
    const metres = (index + 1) * stepM;
    return { metres, radius: metres * scale };
  });

  const dots = offsets.map(({ spot, x, y }) => ({ spot, x: x * scale, y: -y * scale, width: 8, height: 8 }));
  const taken: Box[] = [
    { x: 0, y: 0, width: 28, height: 28 },
    ...rings.map(({ radius }) => ({ x: 0, y: -radius, width: 44, height: 14 })),
    ...dots,
  ];
  const pins = dots.map(({ spot, ...dot }) => {
    const box = nearestRoom({ ...dot, width: spot.pinWidth, height: pinHeight }, taken, plot);
    taken.push(box);
    return { spot, dot, box };
  });
  return { rings, pins };
}

export const overlap = (a: Box, b: Box) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 + gapPx &&
  Math.abs(a.y - b.y) < (a.height + b.height) / 2 + gapPx;

function nearestRoom(wanted: Box, taken: Box[], plot: Size): Box {
  const reach = { x: (plot.width - wanted.width) / 2 - gapPx, y: (plot.height - wanted.height) / 2 - gapPx };
  const stepPx = 4;
  let best = { box: wanted, distance: Infinity };
  for (let y = -reach.y; y <= reach.y; y += stepPx) {
    for (let x = -reach.x; x <= reach.x; x += stepPx) {
      const distance = Math.hypot(x - wanted.x, y - wanted.y);
      if (distance >= best.distance) continue;
      const box = { ...wanted, x, y };
      if (!taken.some((other) => overlap(box, other))) best = { box, distance };
    }
  }
  return best.box;
}
