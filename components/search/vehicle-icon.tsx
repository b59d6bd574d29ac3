import { Car, Caravan, CarFront, type LucideIcon, Ruler, Van } from "lucide-react";
import { presetOf, type Vehicle, type VehiclePreset } from "@/lib/core/vehicle";

const presetIcons: Record<VehiclePreset, LucideIcon> = { car: Car, suv: CarFront, van: Van, camper: Caravan };

export function VehicleIcon({ vehicle }: { vehicle?: Vehicle }) {
  const preset = vehicle ? presetOf(vehicle) : "car";
  const Icon = preset ? presetIcons[preset] : Ruler;
  return <Icon />;
}
