import { pave, pavementEdge } from "./ground";
import { blossoms, bricks, darker, doors, iron, lamplight, lighter, mix, roofs, stone } from "./palette";
import { type Pen, type Span, steps } from "./pen";

export function brickwork(pen: Pen, width: number, height: number, brick: string) {
  const { uniform, pick } = pen.random;
  pen.stroke(
    steps(0.2, height, 0.2)
      .map((y) => `M0 ${y}h${width}`)
      .join(""),
    darker(brick),
    0.015,
    0.4,
  );
  for (const y of steps(0.2, height - 0.2, 0.2)) {
    pen.rect(uniform(0, width - 0.42), y, 0.42, 0.18, pick([darker, lighter])(brick, 0.12));
  }
  pen.rect(0, 0, width, 0.45, "#8e939e");
}

function sashWindow(pen: Pen, x: number, y: number, shutters?: string) {
  const { chance, pick } = pen.random;
  const glass = pen.light.lampsOn && chance(0.7) ? lamplight : mix(pen.light.zenith, iron, 0.55);
  if (shutters) pen.rect(x - 0.76, y, 1.52, 1.5, shutters);
  pen.rect(x - 0.48, y, 0.96, 1.55, stone);
  pen.rect(x - 0.4, y + 0.08, 0.8, 1.39, glass);
  pen.fill(`M${x - 0.4} ${y + 0.3}l.8 .8v.37h-.3l-.5-.55z`, stone, 0.18);
  pen.stroke(`M${x} ${y + 0.05}v1m-.4 0h.8`, stone, 0.06);
  pen.rect(x - 0.56, y + 1.58, 1.12, 0.16, stone, 0.7);
  pen.rect(x - 0.56, y - 0.1, 1.12, 0.1, "#a7adb8");
  pen.rect(x - 0.5, y - 0.19, 1.06, 0.09, iron, 0.2);
  if (!chance(0.3)) return;
  const blossom = pick(blossoms);
  for (const offset of steps(-0.4, 0.5, 0.16)) {
    pen.disc(x + offset, y + 0.08, 0.13, "#4a8550");
    pen.disc(x + offset, y + pen.random.uniform(0.05, 0.22), 0.06, blossom);
  }
}

function requestHandler(pen: Pen, x: number, colour: string) {
  pen.fill(`M${x - 0.58} 0v2.15a.58 .58 0 0 0 1.16 0V0z`, stone);
  pen.rect(x - 0.45, 0.12, 0.9, 1.95, colour);
  pen.fill(`M${x - 0.43} 2.16a.43 .43 0 0 0 .86 0z`, pen.light.lampsOn ? lamplight : "#5c7590");
  pen.stroke(`M${x - 0.26} .35h.52v.55h-.52zm0 .8h.52v.7h-.52z`, darker(colour), 0.04);
  pen.disc(x + 0.35, 1.05, 0.04, "#e9c46a");
}

function roof(pen: Pen, width: number, eaves: number, brick: string, gabled: boolean) {
  const tiles = pen.random.pick(roofs);
  if (gabled && pen.random.chance(0.65)) {
    const tread = width / 11;
    for (const step of steps(0, 5, 1)) {
      const [inset, y] = [tread * (step + 0.5), eaves + step * 0.48];
      pen.rect(inset, y - 0.03, width - 2 * inset, 0.51, brick);
      for (const x of [inset - 0.06, width - inset - tread - 0.04])
        pen.rect(x, y + 0.44, tread + 0.1, 0.09, stone);
    }
  } else if (gabled) {
    const slopes = `M0 ${eaves - 0.02}l${width / 2} 2.2l${width / 2} -2.2`;
    pen.fill(slopes, brick);
    pen.stroke(slopes, tiles, 0.26);
  } else {
    const hip = width > 5 ? 1.5 : 0.15;
    pen.rect(width * 0.62, eaves + 1, 0.55, 1.35, darker(brick));
    pen.fill(`M-.2 ${eaves}l${hip} 1.8H${width + 0.2 - hip}l${hip} -1.8z`, tiles);
    for (const y of steps(0.3, 1.8, 0.3)) {
      const inset = (hip * y) / 1.8 - 0.15;
      pen.stroke(`M${inset} ${eaves + y}H${width - inset}`, darker(tiles), 0.03);
    }
    pen.rect(0, eaves - 0.36, width, 0.25, iron, 0.2);
    pen.rect(-0.2, eaves - 0.14, width + 0.4, 0.18, stone);
  }
  pen.disc(width / 2, eaves + 0.8, 0.36, stone);
  pen.disc(width / 2, eaves + 0.8, 0.27, pen.light.lampsOn ? lamplight : "#4c6480");
}

/** A narrow house mostly turns a gable to the street; a wide one is a villa with shutters. */
export function house(pen: Pen, [left, right]: Span, z: number) {
  const { uniform, chance, pick } = pen.random;
  const [width, eaves, brick, paint] = [right - left, uniform(5.3, 6.3), pick(bricks), pick(doors)];
  const isVilla = width > 5;
  const bayWidth = width / (isVilla ? 3 : 2);
  const doorX = left + bayWidth * 1.5;
  pave(pen, [doorX - 0.5, doorX + 0.5], [pavementEdge, z], "#ddd2bd", 1);
  pen.floor([left, right + 0.6], [z - 0.8, z], iron, { opacity: 0.15 });
  pen.box([left, right], [0, eaves], [z, z + 4], brick);
  pen.upright(left, z, () => {
    brickwork(pen, width, eaves, brick);
    if (chance(0.6)) pen.rect(0, 2.85, width, 0.13, stone, 0.75);
    roof(pen, width, eaves, brick, !isVilla && chance(0.7));
    steps(bayWidth / 2, width, bayWidth).forEach((x, bay) => {
      const shutters = isVilla ? paint : undefined;
      sashWindow(pen, x, 3.3, shutters);
      if (bay === 1) requestHandler(pen, x, paint);
      else sashWindow(pen, x, 0.9, shutters);
    });
    pen.stroke(`M.05 0V${eaves - 0.1}`, "#6d7480", 0.07);
  });
}

/** Houses side by side, painted from the picture's edge inwards. */
export function terrace(pen: Pen, start: number, direction: 1 | -1, z: number) {
  const width = pen.random.uniform(3.7, 4.5);
  for (const offset of steps(0, z - 2, width).reverse()) {
    const left = direction > 0 ? start + offset : start - offset - width;
    house(pen, [left, left + width], z);
  }
}
