import type { LucideIcon } from "lucide-react";

/** What a button will do, to be read before it is pressed. */
export function Effects({ effects }: { effects: { Icon: LucideIcon; text: string }[] }) {
  return (
    <ul className="space-y-3">
      {effects.map(({ Icon, text }) => (
        <li key={text} className="flex gap-3">
          <Icon className="mt-0.5 size-5 shrink-0 text-muted" />
          {text}
        </li>
      ))}
    </ul>
  );
}
