export const dayLooks = {
  yours: "bg-accent font-bold text-on-accent",
  taken: "border border-danger bg-danger-soft font-bold text-danger line-through",
  free: "bg-accent-soft font-semibold text-ink",
  partly: "border border-dashed border-accent font-semibold text-ink",
  unavailable: "text-muted line-through",
};

export type Look = keyof typeof dayLooks;
