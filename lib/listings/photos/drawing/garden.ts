import { blossoms, bricks, crowns, darker, greens, iron, lighter, stone } from "./palette";
import type { Pen, Span } from "./pen";
import { steps } from "./pen";

const streetSide: Span = [9.55, 9.85];

function lowHedge(pen: Pen, span: Span) {
  hedge(pen, span, [streetSide[0], 10.1], 0.6, pen.random.pick(greens));
}

function picketFence(pen: Pen, [left, right]: Span) {
  pen.upright(0, streetSide[0], () => {
    pen.stroke(`M${left} .22H${right}M${left} .56H${right}`, "#d6cfc0", 0.06);
    for (const x of steps(left, right + 0.01, 0.2))
      pen.fill(`M${x - 0.055} 0v.72l.055 .09l.055-.09V0z`, stone);
  });
}

function railedWall(pen: Pen, [left, right]: Span) {
  const brick = pen.random.pick(bricks);
  pen.box([left, right], [0, 0.36], streetSide, brick);
  pen.upright(0, 9.7, () => {
    const bars = steps(left, right, 0.15).map((x) => `M${x} .38v.55`);
    pen.stroke(`M${left} .82H${right}${bars.join("")}`, iron, 0.028);
  });
  for (const x of [left, (left + right) / 2, right]) {
    pen.box([x - 0.16, x + 0.16], [0, 0.95], streetSide, brick);
    pen.box([x - 0.2, x + 0.2], [0.95, 1.02], streetSide, stone);
  }
}

export function frontGarden(pen: Pen, side: 1 | -1) {
  const { uniform, chance, pick } = pen.random;
  floweringShrub(pen, side * uniform(3.6, 4.4), 14.5);
  if (chance(0.6)) tree(pen, side * uniform(7.2, 8.6), uniform(12.5, 13.5), uniform(4.6, 6));
  for (const z of [11.8, 10.8]) floweringShrub(pen, side * uniform(3.9, 7), z);
  if (chance(0.8)) pick([lowHedge, picketFence, railedWall])(pen, side > 0 ? [3.2, 10] : [-10, -3.2]);
}

function foliage(pen: Pen, y: number, radius: number, colour: string) {
  const { uniform } = pen.random;
  [darker(colour, 0.2), colour, lighter(colour, 0.2)].forEach((shade, layer) => {
    const reach = radius * (0.62 - layer * 0.19);
    const shift = layer * radius * 0.15;
    pen.disc(-shift, y + shift, reach, shade);
    for (const angle of steps(uniform(0, 1), 7, 0.75)) {
      const size = radius * uniform(0.27, 0.42) * (1 - layer * 0.2);
      pen.disc(Math.cos(angle) * reach - shift, y + Math.sin(angle) * reach + shift, size, shade);
    }
  });
}

export function tree(pen: Pen, x: number, z: number, height: number) {
  pen.pool("shade", x + 0.5, z, height * 0.4);
  pen.upright(x, z, () => {
    pen.fill(`M-.15 0L-.07 ${height * 0.6}h.14L.15 0z`, "#5d463c");
    pen.stroke(`M0 ${height * 0.27}l.55 ${height * 0.2}`, "#5d463c", 0.08);
    foliage(pen, height * 0.68, height * 0.33, pen.random.pick(crowns));
  });
}

export function floweringShrub(pen: Pen, x: number, z: number) {
  const { uniform, pick } = pen.random;
  const radius = uniform(0.45, 0.7);
  const blossom = pick(blossoms);
  pen.pool("shade", x + 0.2, z, radius * 1.6);
  pen.upright(x, z, () => {
    foliage(pen, radius * 0.8, radius, pick(greens));
    for (const n of steps(1, 16, 1)) {
      const reach = radius * 0.21 * Math.sqrt(n);
      pen.disc(
        Math.cos(n * 2.4) * reach,
        radius * 0.9 + Math.sin(n * 2.4) * reach,
        uniform(0.04, 0.08),
        blossom,
      );
    }
  });
}

export function hedge(pen: Pen, [left, right]: Span, [near, far]: Span, height: number, green: string) {
  const { uniform, pick } = pen.random;
  pen.floor([left, right + 0.45], [near - 0.15, far], "#22203f", { opacity: 0.16 });
  pen.box([left, right], [0, height], [near, far], green);
  for (const z of steps(near, far, 0.3).reverse()) {
    pen.upright(0, z, () => {
      for (const x of steps(left + 0.08, right, 0.2)) {
        pen.disc(x, height - 0.04, uniform(0.09, 0.15), lighter(green, uniform(0.08, 0.24)));
        if (z === near) pen.disc(x, uniform(0.15, height - 0.2), 0.06, pick([darker, lighter])(green, 0.13));
      }
    });
  }
}
