import { Phone } from "lucide-react";

export function CallLink({ label, phone }: { label: string; phone: string }) {
  // In "+32 (0)470", the zero is for those who leave out the country.
  const [dialled] = phone.replace(/(?<=\d\s*)\(0\)/, "").match(/\+?[\d\s()./-]{6,}/) ?? [phone];
  return (
    <a
      href={`tel:${dialled.replace(/[^+\d]/g, "")}`}
      className="flex min-h-14 items-center gap-3.5 rounded-2xl border border-line-strong bg-surface px-4 py-2 hover:bg-sunken"
    >
      <Phone className="size-5 shrink-0 text-accent" />
      <span className="min-w-0 font-semibold">
        {label} <span className="block font-normal tabular-nums wrap-anywhere">{phone}</span>
      </span>
    </a>
  );
}
