import {
  Building2,
  Hospital,
  Landmark,
  type LucideIcon,
  MapPin,
  Plane,
  Ticket,
  TrainFront,
  TramFront,
} from "lucide-react";
import type { Place } from "@/lib/places/place";

const icons: Partial<Record<Place["kind"], LucideIcon>> = {
  town: Building2,
  station: TrainFront,
  metro: TramFront,
  landmark: Landmark,
  airport: Plane,
  venue: Ticket,
  hospital: Hospital,
};

export function PlaceIcon({ kind }: { kind: Place["kind"] }) {
  const Icon = icons[kind] ?? MapPin;
  return (
    <span className="grid size-10 shrink-0 place-items-center rounded-xl bg-accent-soft text-accent">
      <Icon className="size-5" />
    </span>
  );
}
