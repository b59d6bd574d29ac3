import { floweringShrub, hedge, tree } from "./greenery";
import { bricks, greens, iron, stone } from "./palette";
import { type Pen, type Span, steps } from "./pen";

const streetSide: Span = [9.55, 9.85];

function lowHedge(pen: Pen, span: Span) {
  hedge(pen, span, [streetSide[0], 10.1], 0.6, pen.chance.pick(greens));
}

function picketFence(pen: Pen, [left, right]: Span) {
  pen.upright(0, streetSide[0], () => {
    pen.stroke(`M${left} .22H${right}M${left} .56H${right}`, "#d6cfc0", 0.06);
    for (const x of steps(left, right + 0.01, 0.2))
      pen.fill(`M${x - 0.055} 0v.72l.055 .09l.055-.09V0z`, stone);
  });
}

function railedWall(pen: Pen, [left, right]: Span) {
  const brick = pen.chance.pick(bricks);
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
  const { between, odds, pick } = pen.chance;
  floweringShrub(pen, side * between(3.6, 4.4), 14.5);
  if (odds(0.6)) tree(pen, side * between(7.2, 8.6), between(12.5, 13.5), between(4.6, 6));
  for (const z of [11.8, 10.8]) floweringShrub(pen, side * between(3.9, 7), z);
  if (odds(0.8)) pick([lowHedge, picketFence, railedWall])(pen, side > 0 ? [3.2, 10] : [-10, -3.2]);
}
