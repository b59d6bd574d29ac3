import { ArrowRight } from "lucide-react";

export function EffectList({ effects }: { effects: string[] }) {
  return (
    <ul className="space-y-2.5">
      {effects.map((effect) => (
        <li key={effect} className="flex gap-2.5 first:font-semibold">
          <ArrowRight className="mt-1 size-4 shrink-0 text-accent" />
          <span className="min-w-0">{effect}</span>
        </li>
      ))}
    </ul>
  );
}
