import { seededRandom } from "@/lib/platform/seeded-random";
import type { Drawing } from "../shown-photos";
import { sky, skyline } from "./backdrop";
import { floweringShrub, frontGarden, tree } from "./garden";
import { lawn, street } from "./ground";
import { house, terrace } from "./house";
import { greens, type Light, lamplight, lights } from "./palette";
import { canvas, Pen } from "./pen";
import { bicycle, streetLamp } from "./props";
import { subjects } from "./subjects";

/** A Belgian street with a free space in the middle, as SVG. The same drawing always gives the same street. */
export function drawScene({ type, variant }: Drawing, width: number): string {
  const random = seededRandom(`${type}-${variant}`, "/");
  const pen = new Pen(random, random.pick(lights));
  sky(pen);
  skyline(pen);
  lawn(pen, random.pick(greens));
  neighbourhood(pen, type === "lot" ? 20 : 17);
  subjects[type](pen);
  if (type !== "lot") for (const side of [-1, 1] as const) frontGarden(pen, side);
  street(pen);
  streetLamp(pen, random.uniform(-4.6, -3.6), 8.7);
  if (random.chance(0.65)) bicycle(pen, random.uniform(3.3, 4.2), 9);

  const size = `width="${width}" height="${Math.round((width * canvas.height) / canvas.width)}"`;
  const crop = random.uniform(0, 0.17);
  const view = [
    canvas.width * crop * 0.5,
    canvas.height * crop * 0.55,
    canvas.width * (1 - crop),
    canvas.height * (1 - crop),
  ];
  const frame = `viewBox="${view.join(" ")}" preserveAspectRatio="none"`;
  const mirror = pen.mirrored ? `transform="matrix(-1 0 0 1 ${canvas.width} 0)"` : "";
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} ${frame}>${gradients(pen.light)}<g ${mirror}>${pen.shapes.join("")}</g></svg>`;
}

function neighbourhood(pen: Pen, z: number) {
  const { uniform, chance } = pen.random;
  for (const x of [-19, -14, -9, -4, 4, 9, 14, 19]) tree(pen, x + uniform(-1, 1), z + 9, uniform(4.5, 6.5));
  for (const x of [-2.6, -1.3, 0, 1.3, 2.6]) floweringShrub(pen, x, z + 6);
  if (chance(0.6)) terrace(pen, -2.7, -1, z);
  else house(pen, [-uniform(8.6, 9.6), -2.7], z);
  if (chance(0.45)) terrace(pen, uniform(2.7, 3.6), 1, z);
  else if (chance(0.6)) house(pen, [4.5, uniform(10.5, 11.5)], z + 2);
  else for (const x of [10, 5.5]) tree(pen, x, z, uniform(6, 7.5));
}

function gradients({ zenith, horizon }: Light): string {
  const fade = (id: string, colour: string, opacity: number) =>
    `<radialGradient id="${id}"><stop stop-color="${colour}" stop-opacity="${opacity}"/><stop offset="1" stop-color="${colour}" stop-opacity="0"/></radialGradient>`;
  const stops = `<stop stop-color="${zenith}"/><stop offset=".42" stop-color="${horizon}"/>`;
  return `<linearGradient id="sky" x2="0" y2="1">${stops}</linearGradient>${fade("glow", lamplight, 0.6)}${fade("shade", "#22203f", 0.42)}`;
}
