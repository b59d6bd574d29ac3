export const toneClasses = {
  neutral: "bg-sunken text-ink",
  success: "bg-accent-soft text-accent-strong",
  warning: "bg-warning-soft text-warning",
  danger: "bg-danger-soft text-danger",
};

export type Tone = keyof typeof toneClasses;
