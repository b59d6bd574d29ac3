import { lighter, mix } from "./palette";
import { canvas, type Pen, steps } from "./pen";

export function sky(pen: Pen) {
  const { between } = pen.chance;
  pen.add(`<rect width="${canvas.width}" height="${canvas.height}" fill="url(#sky)"/>`);
  const sun = `cx="${between(300, 900)}" cy="${between(110, 220)}"`;
  pen.add(`<circle ${sun} r="190" fill="url(#glow)"/><circle ${sun} r="34" fill="#fff8e0"/>`);
  for (const x of steps(between(-80, 80), canvas.width, 330)) {
    const place = `translate(${x} ${between(70, 210)}) scale(${between(0.6, 1.25)})`;
    const outline = "M0 0a20 20 0 0 1 24-26a38 38 0 0 1 70-16a28 28 0 0 1 44 14a19 19 0 0 1 24 28z";
    pen.add(
      `<path transform="${place}" d="${outline}" fill="#fff" fill-opacity="${pen.light.lampsOn ? 0.2 : 0.7}"/>`,
    );
  }
}

/** Hazy roofs and a belfry. */
export function skyline(pen: Pen) {
  const { between } = pen.chance;
  const haze = mix(mix(pen.light.horizon, pen.light.zenith, 0.5), "#4d5a86", 0.28);
  pen.upright(between(-9, 9), 60, () => {
    pen.fill("M-2 0V13h.4v4l.4-1.4V18.5h.3L0 23l.9-4.5h.3V15.6l.4 1.4v-4H2V0z", haze);
    pen.disc(0, 14.4, 0.8, lighter(haze, 0.6));
    pen.stroke("M-.7 10v1.8M.7 10v1.8M0 16.4v1", lighter(haze, 0.35), 0.45);
    for (const x of steps(-60, 60, 4)) pen.fill(`M${x} -4V${between(4.5, 8)}l2 2.2l2.1-2.2V-4z`, haze);
  });
}
