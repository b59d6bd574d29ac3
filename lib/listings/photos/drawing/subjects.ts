import type { SpotType } from "@/lib/core/spot";
import { hedge } from "./garden";
import { freeBay, pave, pavementEdge } from "./ground";
import { brickwork } from "./house";
import { bricks, darker, doors, greens, iron, lamplight, lighter, pavings, roofs, stone } from "./palette";
import { type Pen, steps } from "./pen";
import { parkedCar, wallLight } from "./props";

function driveway(pen: Pen) {
  const { uniform, pick } = pen.random;
  const [gate, green, height] = [pick(["#b98552", stone, ...doors]), pick(greens), uniform(0.6, 1)];
  pave(pen, [-2.1, 2.1], [pavementEdge, 17], pick(pavings));
  pen.upright(0, 17, () => {
    pen.stroke("M-2.4 .4h4.8M-2.4 1.3h4.8", darker(gate), 0.1);
    for (const x of steps(-2.1, 2.2, 0.28)) pen.stroke(`M${x} .15V${1.95 - x * x * 0.09}`, gate, 0.19);
  });
  const brick = pick(bricks);
  for (const x of [-2.7, 2.2]) {
    pen.box([x, x + 0.5], [0, 1.9], [16.5, 17], brick);
    pen.box([x - 0.06, x + 0.56], [1.9, 2.02], [16.4, 17], stone);
    pen.upright(x, 16.5, () => wallLight(pen, 0.25, 1.5));
  }
  freeBay(pen, [10, 15]);
  for (const x of [-3, 2.3]) hedge(pen, [x, x + 0.7], [10, 15.5], height, green);
}

function garage(pen: Pen) {
  const { chance, pick } = pen.random;
  const [brick, door, tiles, front] = [pick(bricks), pick(doors), pick(roofs), 12.4];
  pave(pen, [-2.3, 2.3], [pavementEdge, front], pick(pavings));
  pen.pool("shade", 0.8, front + 0.5, 3.8);
  pen.box([-2.3, 2.3], [0, 3.2], [front, 17], brick);
  const pitched = chance(0.6);
  if (pitched) {
    for (const x of [-2.5, 2.5])
      pen.face(
        [
          [x, 3.1, front],
          [0, 4.5, front],
          [0, 4.5, 17],
          [x, 3.1, 17],
        ],
        tiles,
      );
  } else {
    pen.box([-2.42, 2.42], [3.15, 3.38], [front - 0.1, 17], tiles);
  }
  pen.upright(-2.3, front, () => brickwork(pen, 4.6, 3.1, brick));
  pen.upright(0, front, () => {
    if (pitched) {
      pen.fill("M-2.3 3.15L0 4.45l2.3-1.3z", brick);
      pen.stroke("M-2.5 3.08L0 4.5l2.5-1.42", stone, 0.15);
      pen.disc(0, 3.6, 0.27, stone);
      pen.disc(0, 3.6, 0.19, "#4c6480");
    }
    pen.rect(-1.72, 0, 3.44, 2.82, stone);
    pen.rect(-1.58, 0, 3.16, 2.7, "#b79c78");
  });
  // The door is half up, on a lit and empty room.
  pen.throughDoorway(1.58, 2.7, front, () => {
    pen.floor([-1.7, 1.7], [front, 15.4], "#e6d6b8");
    pen.upright(0, 15.4, () => pen.rect(-1.7, 0, 3.4, 2.7, lamplight, 0.7));
    freeBay(pen, [10.3, 14.8]);
  });
  pen.upright(0, front, () => {
    pen.rect(-1.58, 1.55, 3.16, 0.2, iron, 0.2);
    for (const y of steps(1.72, 2.7, 0.33)) {
      pen.rect(-1.58, y, 3.16, 0.33, darker(door));
      pen.rect(-1.58, y + 0.04, 3.16, 0.29, door);
    }
    for (const x of steps(-1.3, 1.3, 0.7)) pen.rect(x, 2.46, 0.5, 0.16, lighter(door, 0.65));
    for (const x of [-2, 2]) wallLight(pen, x, 2.2);
  });
}

function carport(pen: Pen) {
  const { pick, chance } = pen.random;
  const timber = pick(["#b9834f", "#8a5c3d", "#414a56", "#eee6d6"]);
  pave(pen, [-2.4, 2.4], [pavementEdge, 16], pick(pavings));
  pen.upright(0, 15.6, () => {
    for (const y of steps(0.15, 2.7, 0.24)) pen.rect(-2.1, y, 4.2, 0.19, darker(timber, 0.18));
    wallLight(pen, 0, 1.6);
  });
  freeBay(pen, [10.2, 14.8]);
  pen.floor([-1.8, 2.7], [11.4, 15.6], iron, { opacity: 0.16 });
  for (const z of [15.4, 13.2, 11]) {
    for (const x of [-2.15, 1.97]) pen.box([x, x + 0.18], [0, 2.8], [z, z + 0.18], timber);
  }
  pen.upright(0, 11, () => pen.stroke("M-2.05 2.1l.65 .7M2.05 2.1l-.65 .7", timber, 0.12));
  pen.box([-2.45, 2.45], [2.75, 3.02], [10.8, 15.8], timber);
  const cover = chance(0.5) ? "#35558a" : pick([...greens, ...roofs]);
  for (const x of steps(-2.25, 2.2, 1.14)) {
    for (const z of [11.1, 13.4]) pen.floor([x, x + 1.07], [z, z + 2.1], cover, { y: 3.03 });
  }
}

function lot(pen: Pen) {
  const { chance, pick } = pen.random;
  hedge(pen, [-9, 9], [16.4, 17], 1.1, pick(greens));
  pave(pen, [-7.2, 7.2], [pavementEdge, 16.2], pick(["#9699a4", "#b0a79e", "#c2a48f"]), 0.7);
  for (const x of [-6.9, -4.15, 4.05, 6.8]) pen.floor([x, x + 0.1], [10.4, 15.4], stone);
  freeBay(pen, [10.4, 15.4]);
  for (const x of [-5.5, 5.5, -2.85, 2.85]) if (x === 2.85 || chance(0.6)) parkedCar(pen, x, 11.6);
  pen.upright(-1.3, 15.9, () => {
    pen.stroke("M0 0v2.6", iron, 0.08);
    pen.stroke("M-.36 2.4h.72v.8h-.72z", stone, 0.26);
    pen.rect(-0.42, 2.34, 0.84, 0.92, "#2563b8");
    const flip = pen.mirrored ? -1 : 1;
    pen.stroke(
      `M${-0.14 * flip} 2.52v.56h${0.15 * flip}c${0.24 * flip} 0 ${0.24 * flip} -.32 0 -.32h${-0.15 * flip}`,
      stone,
      0.1,
    );
  });
}

export const subjects: Record<SpotType, (pen: Pen) => void> = { driveway, garage, carport, lot };
