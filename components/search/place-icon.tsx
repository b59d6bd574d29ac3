import { Building2, Hospital, type LucideIcon, MapPin, Plane, Ticket, TrainFront } from "lucide-react";

const icons: Record<string, LucideIcon> = {
  town: Building2,
  station: TrainFront,
  airport: Plane,
  venue: Ticket,
  hospital: Hospital,
};

export function PlaceIcon({ kind }: { kind: string }) {
  const Icon = icons[kind] ?? MapPin;
  return (
    <span className="grid size-10 shrink-0 place-items-center rounded-xl bg-accent-soft text-accent">
      <Icon className="size-5" />
    </span>
  );
}
