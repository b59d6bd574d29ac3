import { darker, lighter, mix, stone } from "./palette";
import { type Pen, type Span, steps } from "./pen";

const wholeWidth: Span = [-13, 13];
export const pavementEdge = 9.4;

/** Staggered stones, each in its own shade. */
export function pave(pen: Pen, [left, right]: Span, [near, far]: Span, colour: string, size = 0.5) {
  pen.floor([left, right], [near, far], darker(colour, 0.11));
  const depth = size * 0.7;
  steps(near, far, depth).forEach((z, row) => {
    for (const x of steps(left - (row % 2) * (size / 2), right, size)) {
      const shade = mix(darker(colour, 0.05), lighter(colour), pen.random.uniform(0, 1));
      pen.floor(
        [Math.max(left, x), Math.min(right, x + size - 0.03)],
        [z, Math.min(far, z + depth - 0.04)],
        shade,
      );
    }
  });
}

export function lawn(pen: Pen, green: string) {
  pen.floor([-60, 60], [pavementEdge, 40], lighter(green, 0.24));
  for (const x of steps(-16, 16, 1.6)) pen.floor([x, x + 0.8], [pavementEdge, 18], lighter(green, 0.3));
}

export function street(pen: Pen) {
  pave(pen, [-9, 9], [6.7, 8.2], pen.random.pick(["#8b8d99", "#958c8a", "#7d8494"]), 0.32);
  pave(pen, wholeWidth, [8.3, pavementEdge], "#dcd7ce", 0.6);
  pen.box(wholeWidth, [0, 0.09], [8.15, 8.33], "#b4b6bd");
}

/** The free space: a marked bay with a P painted on it. */
export function freeBay(pen: Pen, [near, far]: Span) {
  const half = 1.35;
  pen.floor([-half, half], [near, far], "#1f9478", { opacity: 0.72 });
  for (const x of [-half, half - 0.1]) pen.floor([x, x + 0.1], [near, far], stone);
  for (const z of [near, far - 0.14]) pen.floor([-half, half], [z, z + 0.14], stone);
  const flip = pen.mirrored ? -1 : 1;
  const at = (x: number, z: number): [number, number, number] => [x * flip, 0, near + 0.75 + z];
  const bowl = (across: number, along: number) =>
    steps(0, 12.5, 1).map((n) =>
      at(across * Math.sin((n * Math.PI) / 12), 1.55 + along * Math.cos((n * Math.PI) / 12)),
    );
  pen.face(
    [
      at(-0.45, 0),
      at(-0.45, 2.3),
      ...bowl(0.55, 0.75),
      at(-0.2, 0.8),
      at(-0.2, 1.16),
      ...bowl(0.3, 0.39).reverse(),
      at(-0.2, 1.94),
      at(-0.2, 0),
    ],
    stone,
  );
  if (pen.light.lampsOn) pen.pool("glow", 0, far - 1, 3);
}
