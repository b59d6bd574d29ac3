"use client";

import { SubmitButton } from "@/components/ui/submit-button";
import { type VehiclePreset, vehiclePresets } from "@/lib/core/vehicle";
import { VehicleIcon } from "./vehicle-icon";

interface VehiclePresetsProps {
  presets: [preset: VehiclePreset, name: string, sizes: string][];
  chosen?: VehiclePreset;
}

export function VehiclePresets({ presets, chosen }: VehiclePresetsProps) {
  return presets.map(([preset, name, sizes]) => (
    <SubmitButton
      key={preset}
      name="preset"
      value={preset}
      variant="secondary"
      aria-current={preset === chosen || undefined}
      icon={<VehicleIcon vehicle={vehiclePresets[preset]} />}
      className="flex-col gap-0.5! px-1! py-3! aria-[current]:border-accent aria-[current]:bg-accent-soft [&_svg]:size-7! [&_svg]:text-accent"
    >
      {name} <span className="text-xs font-normal text-muted">{sizes}</span>
    </SubmitButton>
  ));
}
