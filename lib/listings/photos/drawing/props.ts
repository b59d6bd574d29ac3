import { darker, doors, iron, lamplight, lighter, stone } from "./palette";
import type { Pen } from "./pen";

export function streetLamp(pen: Pen, x: number, z: number) {
  pen.pool(pen.light.lampsOn ? "glow" : "shade", x, z, pen.light.lampsOn ? 1.8 : 0.45);
  pen.upright(x, z, () => {
    pen.glow(0, 3.6, 1.3);
    pen.fill("M-.12 0l.05 .8l.04 .1V3.35h.06V.9l.04-.1L.12 0z", iron);
    const lantern = "M-.11 3.35l-.09 .48h.4l-.09-.48z";
    pen.fill(lantern, pen.light.lampsOn ? lamplight : stone);
    pen.stroke(lantern, iron, 0.035);
    pen.fill("M-.27 3.83L0 4.08l.27-.25z", iron);
  });
}

export function bicycle(pen: Pen, x: number, z: number) {
  pen.pool("shade", x, z, 0.9);
  pen.upright(x, z, () => {
    for (const hub of [-0.52, 0.52]) pen.stroke(`M${hub} .02a.32 .32 0 1 0 .001 0`, iron, 0.045);
    pen.stroke(
      "M-.52 .34h.45l.43 .45h-.6zM-.07 .34l-.2 .56M.52 .34l-.21 .66",
      pen.random.pick(["#d9483b", "#f2b632", "#2f6fb0"]),
      0.05,
    );
    pen.stroke("M-.38 .92h.22M.31 1l-.17 .05", iron, 0.06);
    pen.rect(0.4, 0.76, 0.28, 0.22, "#c9975a");
  });
}

/** Seen from behind. */
export function parkedCar(pen: Pen, x: number, z: number) {
  const paint = pen.random.pick([...doors, "#eceae4", "#d9584a"]);
  pen.pool("shade", x, z + 0.9, 1.7);
  // Slices from bonnet to boot give the body its depth.
  for (let depth = 3; depth >= 0; depth -= 0.1) {
    pen.upright(x, z + depth, () => {
      if (depth < 0.7 || depth > 2.4) pen.stroke("M-.7 .12v.3M.7 .12v.3", iron, 0.24);
      pen.stroke("M-.68 .45h1.36v.32h-1.36z", darker(paint, 0.14), 0.36);
      if (depth > 2.1) return;
      pen.fill("M-.8 .92L-.62 1.4H.62L.8 .92z", "#3a4c63");
      pen.stroke("M-.57 1.4H.57", lighter(paint, 0.2), 0.11);
    });
  }
  pen.upright(x, z, () => {
    pen.fill("M-.86 .3v.55l.2 .5q.04 .1 .16 .1h1q.12 0 .16-.1l.2-.5V.3z", paint);
    pen.fill("M-.68 .95l.13 .37h1.1l.13-.37z", "#3a4c63");
    pen.stroke("M-.76 .76h.22M.76 .76h-.22", "#f0604d", 0.13);
    pen.stroke("M-.78 .32H.78", darker(paint, 0.45), 0.16);
    pen.rect(-0.24, 0.5, 0.48, 0.13, stone);
  });
}

export function wallLight(pen: Pen, x: number, y: number) {
  pen.glow(x, y, 0.9);
  pen.rect(x - 0.09, y - 0.15, 0.18, 0.32, iron);
  pen.rect(x - 0.06, y - 0.11, 0.12, 0.2, pen.light.lampsOn ? lamplight : stone);
}
