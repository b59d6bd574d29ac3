import { blossoms, crowns, darker, greens, lighter } from "./palette";
import { type Pen, type Span, steps } from "./pen";

function foliage(pen: Pen, y: number, radius: number, colour: string) {
  const { between } = pen.chance;
  [darker(colour, 0.2), colour, lighter(colour, 0.2)].forEach((shade, layer) => {
    const reach = radius * (0.62 - layer * 0.19);
    const shift = layer * radius * 0.15;
    pen.disc(-shift, y + shift, reach, shade);
    for (const angle of steps(between(0, 1), 7, 0.75)) {
      const size = radius * between(0.27, 0.42) * (1 - layer * 0.2);
      pen.disc(Math.cos(angle) * reach - shift, y + Math.sin(angle) * reach + shift, size, shade);
    }
  });
}

export function tree(pen: Pen, x: number, z: number, height: number) {
  pen.pool("shade", x + 0.5, z, height * 0.4);
  pen.upright(x, z, () => {
    pen.fill(`M-.15 0L-.07 ${height * 0.6}h.14L.15 0z`, "#5d463c");
    pen.stroke(`M0 ${height * 0.27}l.55 ${height * 0.2}`, "#5d463c", 0.08);
    foliage(pen, height * 0.68, height * 0.33, pen.chance.pick(crowns));
  });
}

export function floweringShrub(pen: Pen, x: number, z: number) {
  const { between, pick } = pen.chance;
  const radius = between(0.45, 0.7);
  const blossom = pick(blossoms);
  pen.pool("shade", x + 0.2, z, radius * 1.6);
  pen.upright(x, z, () => {
    foliage(pen, radius * 0.8, radius, pick(greens));
    for (const n of steps(1, 16, 1)) {
      const reach = radius * 0.21 * Math.sqrt(n);
      pen.disc(
        Math.cos(n * 2.4) * reach,
        radius * 0.9 + Math.sin(n * 2.4) * reach,
        between(0.04, 0.08),
        blossom,
      );
    }
  });
}

export function hedge(pen: Pen, [left, right]: Span, [near, far]: Span, height: number, green: string) {
  const { between, pick } = pen.chance;
  pen.floor([left, right + 0.45], [near - 0.15, far], "#22203f", { opacity: 0.16 });
  pen.box([left, right], [0, height], [near, far], green);
  for (const z of steps(near, far, 0.3).reverse()) {
    pen.upright(0, z, () => {
      for (const x of steps(left + 0.08, right, 0.2)) {
        pen.disc(x, height - 0.04, between(0.09, 0.15), lighter(green, between(0.08, 0.24)));
        if (z === near) pen.disc(x, between(0.15, height - 0.2), 0.06, pick([darker, lighter])(green, 0.13));
      }
    });
  }
}
