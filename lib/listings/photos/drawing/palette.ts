export interface Light {
  zenith: string;
  horizon: string;
  /** Every surface takes on a share of this colour. */
  tint: string;
  tintShare: number;
  lampsOn?: boolean;
}

export const lights: Light[] = [
  { zenith: "#5fa8e0", horizon: "#e2f2f7", tint: "#fff6e0", tintShare: 0.03 },
  { zenith: "#7cc4dc", horizon: "#fdf3d8", tint: "#fff0c8", tintShare: 0.06 },
  { zenith: "#8fb4e0", horizon: "#ffe0cc", tint: "#ffd9c4", tintShare: 0.08 },
  { zenith: "#f0ad7c", horizon: "#ffefbd", tint: "#ffb45e", tintShare: 0.12 },
  { zenith: "#86c9c4", horizon: "#f3f8e6", tint: "#ffffff", tintShare: 0.03 },
  { zenith: "#4f9be0", horizon: "#cfeaf8", tint: "#ffffff", tintShare: 0 },
  { zenith: "#e9a9b4", horizon: "#fff0d6", tint: "#ffc9b0", tintShare: 0.08 },
  { zenith: "#a3c9e8", horizon: "#fbf6ea", tint: "#fff6e0", tintShare: 0.05 },
  { zenith: "#8479bd", horizon: "#ffc199", tint: "#74477e", tintShare: 0.19, lampsOn: true },
  { zenith: "#27407c", horizon: "#d9a5ac", tint: "#23306b", tintShare: 0.27, lampsOn: true },
];

export const bricks = [
  "#b5573c",
  "#c46d4a",
  "#9c4a3a",
  "#d9a969",
  "#f1e7d6",
  "#cf8a68",
  "#8a5648",
  "#e8d3ae",
];
export const roofs = ["#454c5c", "#a5482f", "#58505a", "#39424d", "#bd6240"];
export const doors = ["#1f6357", "#27507c", "#a8322f", "#dda232", "#3b444e", "#6f9e94", "#5d86ab"];
export const pavings = ["#d9cdb9", "#c9c6c2", "#d6ab90", "#e0d3b4", "#b9bcc2"];
export const greens = ["#4f8f52", "#3f7f58", "#6a9c4a"];
export const crowns = [...greens, ...greens, "#e09a3a", "#cf6a3a", "#f0aebc"];
export const blossoms = ["#f6a6bb", "#fff4e0", "#f7cd55", "#b9a2e6", "#ee6f5c"];
export const stone = "#f7f1e5";
export const iron = "#2b3340";
export const lamplight = "#ffdc8a";

export function mix(from: string, to: string, share: number): string {
  const channels = [1, 3, 5].map((at) => {
    const read = (colour: string) => Number.parseInt(colour.slice(at, at + 2), 16);
    return Math.round(read(from) * (1 - share) + read(to) * share);
  });
  return `#${Buffer.from(channels).toString("hex")}`;
}

export const darker = (colour: string, share = 0.2) => mix(colour, "#22203f", share);
export const lighter = (colour: string, share = 0.2) => mix(colour, "#fff8d9", share);
