/** The room that a pin needs on the screen, in pixels. */
const pinSize = { width: 104, height: 38 };

interface ScreenPoint {
  x: number;
  y: number;
}

/** Spots whose pins would overlap share one, which stands where the first of them does. */
export function groupPins<Spot>(spots: Spot[], pointOf: (spot: Spot) => ScreenPoint): [Spot, ...Spot[]][] {
  const groups: { at: ScreenPoint; spots: [Spot, ...Spot[]] }[] = [];
  for (const spot of spots) {
    const { x, y } = pointOf(spot);
    const group = groups.find(
      ({ at }) => Math.abs(at.x - x) < pinSize.width && Math.abs(at.y - y) < pinSize.height,
    );
    if (group) group.spots.push(spot);
    else groups.push({ at: { x, y }, spots: [spot] });
  }
  return groups.map((group) => group.spots);
}
