import { iron, lighter, mix } from "./palette";
import { canvas, type Pen, steps } from "./pen";

export function sky(pen: Pen) {
  const { uniform } = pen.random;
  pen.add(`<rect width="${canvas.width}" height="${canvas.height}" fill="url(#sky)"/>`);
  const sun = `cx="${uniform(300, 900)}" cy="${uniform(110, 220)}"`;
  pen.add(`<circle ${sun} r="190" fill="url(#glow)"/><circle ${sun} r="34" fill="#fff8e0"/>`);
  for (const x of steps(uniform(-80, 80), canvas.width, 330)) {
    const place = `translate(${x} ${uniform(70, 210)}) scale(${uniform(0.6, 1.25)})`;
    const outline = "M0 0a20 20 0 0 1 24-26a38 38 0 0 1 70-16a28 28 0 0 1 44 14a19 19 0 0 1 24 28z";
    pen.add(
      `<path transform="${place}" d="${outline}" fill="#fff" fill-opacity="${pen.light.lampsOn ? 0.2 : 0.7}"/>`,
    );
  }
  const [flockX, flockY] = [uniform(350, 750), uniform(110, 170)];
  for (const bird of steps(0, pen.random.pick([0, 3, 4]), 1)) {
    pen.stroke(`M${flockX + bird * 30} ${flockY + uniform(-22, 22)}q6-6 10 1q4-7 10-1`, iron, 1.8, 0.55);
  }
}

function belfry(pen: Pen, haze: string) {
  pen.fill("M-2 0V12h.4v4l.4-1.4V17h.3L0 21l.9-4h.3V14.6l.4 1.4v-4H2V0z", haze);
  pen.disc(0, 13.4, 0.8, lighter(haze, 0.6));
  pen.stroke("M-.7 9.4v1.6M.7 9.4v1.6M0 15.4v1", lighter(haze, 0.35), 0.45);
}

function church(pen: Pen, haze: string) {
  pen.fill("M-1.5 0V13L0 20l1.5-7V10.5H8l2-3V0z", haze);
  pen.stroke("M0 19v2.2m-.5-.7h1", haze, 0.2);
  pen.stroke("M0 10.6v1.4", lighter(haze, 0.45), 0.7);
}

function windmill(pen: Pen, haze: string) {
  pen.fill("M-2.8 0L-1.2 13a1.2 1.5 0 0 0 2.4 0L2.8 0z", haze);
  pen.fill(
    "M-4 9l8 8l.8-.8l-3-3l-.8 .8l-2-2l-.8 .8l-3-3zM-4 17l8-8l-.8-.8l-3 3l.8 .8l-2 2l.8 .8l-3 3z",
    haze,
  );
  pen.stroke("M-4 9l8 8M-4 17l8-8", haze, 0.25);
}

/** Hazy roofs and one landmark. */
export function skyline(pen: Pen) {
  const { uniform, pick } = pen.random;
  const haze = mix(mix(pen.light.horizon, pen.light.zenith, 0.5), "#4d5a86", 0.28);
  pen.upright(uniform(-9, 9), 60, () => {
    pick([belfry, belfry, church, windmill])(pen, haze);
    for (const x of steps(-60, 60, 4)) {
      const outline = pick([
        "l2 2.2l2.1-2.2",
        "l.6 1.4h1v.8h.5v-.8h1.4l.6-1.4",
        "h.7v.7h.7v.7h1.3v-.7h.7v-.7h.7",
      ]);
      pen.fill(`M${x} -4V${uniform(4, 7)}${outline}V-4z`, haze);
    }
  });
}
