import type { Random } from "@/lib/platform/seeded-random";
import { darker, type Light, lamplight, lighter, mix } from "./palette";

export const canvas = { width: 1200, height: 800, horizon: 335 };
const eyeHeight = 4;
const focalLength = 800;
/** The distance at which the free space stays centred, wherever the viewer stands. */
const subjectDistance = 12.5;

/** Metres: to the right, up, and away from the viewer. */
type Point = [x: number, y: number, z: number];
export type Span = [from: number, to: number];

/** From `from` up to, but not including, `to`. */
export function steps(from: number, to: number, step: number): number[] {
  return Array.from({ length: Math.ceil((to - from) / step - 1e-6) }, (_, index) => from + index * step);
}

/** Paints back to front in one-point perspective, in the scene's light. */
export class Pen {
  readonly shapes: string[] = [];
  readonly random: Random;
  readonly light: Light;
  readonly mirrored: boolean;
  private readonly eyeX: number;

  constructor(random: Random, light: Light) {
    this.random = random;
    this.light = light;
    this.mirrored = random.chance(0.5);
    this.eyeX = random.uniform(-3, 3);
  }

  /** Inside `draw`, the flat shapes below are in metres from this point on the ground, with y up. */
  upright(x: number, z: number, draw: () => void) {
    const scale = focalLength / z;
    this.add(`<g transform="translate(${this.project([x, 0, z])}) scale(${scale} ${-scale})">`);
    draw();
    this.add("</g>");
  }

  /** Shows what `draw` paints only in a centred doorway and on the ground in front of it. */
  throughDoorway(halfWidth: number, height: number, z: number, draw: () => void) {
    const side: Point[] = [
      [halfWidth, height, z],
      [halfWidth, 0, z],
      [halfWidth, 0, z / 2],
    ];
    const outline = [...side, ...side.map(([x, y, depth]): Point => [-x, y, depth]).reverse()];
    const id = `doorway-${this.shapes.length}`;
    const points = outline.map((point) => this.project(point)).join(" ");
    this.add(`<clipPath id="${id}"><polygon points="${points}"/></clipPath><g clip-path="url(#${id})">`);
    draw();
    this.add("</g>");
  }

  rect(x: number, y: number, width: number, height: number, colour: string, opacity = 1) {
    this.fill(`M${x} ${y}h${width}v${height}h${-width}z`, colour, opacity);
  }

  disc(x: number, y: number, radius: number, colour: string) {
    this.add(`<circle cx="${x}" cy="${y}" r="${radius}" fill="${this.lit(colour)}"/>`);
  }

  fill(path: string, colour: string, opacity = 1) {
    this.add(`<path d="${path}" fill="${this.lit(colour)}" fill-opacity="${opacity}"/>`);
  }

  stroke(path: string, colour: string, width: number, opacity = 1) {
    const line = `stroke="${this.lit(colour)}" stroke-width="${width}" stroke-opacity="${opacity}"`;
    this.add(`<path d="${path}" fill="none" ${line} stroke-linecap="round" stroke-linejoin="round"/>`);
  }

  glow(x: number, y: number, radius: number) {
    if (this.light.lampsOn) this.add(`<circle cx="${x}" cy="${y}" r="${radius}" fill="url(#glow)"/>`);
  }

  face(points: Point[], colour: string, opacity = 1) {
    this.fill(`M${points.map((point) => this.project(point)).join("L")}z`, colour, opacity);
  }

  floor([left, right]: Span, [near, far]: Span, colour: string, { y = 0, opacity = 1 } = {}) {
    this.face(
      [
        [left, y, near],
        [right, y, near],
        [right, y, far],
        [left, y, far],
      ],
      colour,
      opacity,
    );
  }

  box([left, right]: Span, [low, high]: Span, [near, far]: Span, colour: string) {
    const x = this.eyeX < left ? left : right;
    if (this.eyeX < left || this.eyeX > right) {
      this.face(
        [
          [x, low, near],
          [x, high, near],
          [x, high, far],
          [x, low, far],
        ],
        darker(colour, 0.24),
      );
    }
    if (high < eyeHeight) this.floor([left, right], [near, far], lighter(colour, 0.16), { y: high });
    this.upright(left, near, () => this.rect(0, low, right - left, high - low, colour));
  }

  /** A soft pool of shade or lamplight on the ground. */
  pool(kind: "shade" | "glow", x: number, z: number, radius: number) {
    const [cx, cy] = this.project([x, 0, z]);
    const rx = (radius * focalLength) / z;
    this.add(`<ellipse cx="${cx}" cy="${cy}" rx="${rx}" ry="${(rx * eyeHeight) / z}" fill="url(#${kind})"/>`);
  }

  add(shape: string) {
    this.shapes.push(shape);
  }

  private project([x, y, z]: Point): [number, number] {
    const across = (x - this.eyeX) / z + this.eyeX / subjectDistance;
    return [canvas.width / 2 + across * focalLength, canvas.horizon + ((eyeHeight - y) / z) * focalLength];
  }

  private lit(colour: string): string {
    return colour === lamplight ? colour : mix(colour, this.light.tint, this.light.tintShare);
  }
}
