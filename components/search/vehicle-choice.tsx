import { ChevronDown } from "lucide-react";
import { useTranslations } from "next-intl";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { TextField } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { SubmitButton } from "@/components/ui/submit-button";
import type { CarriedSearch } from "@/lib/core/links";
import type { Vehicle } from "@/lib/core/vehicle";
import {
  dimensions,
  givenDimensions,
  presetNames,
  presetOf,
  sizeName,
  vehiclePresets,
} from "@/lib/core/vehicle";
import { vehicleQuery } from "@/lib/core/vehicle-query";
import { ToolbarFold } from "./toolbar-fold";
import { VehicleIcon } from "./vehicle-icon";
import { VehiclePresets } from "./vehicle-presets";

/** "Camper", "2.90 m high" or "6.50 × 2.30 × 2.90 m". */
export function useVehicleWords() {
  const t = useTranslations();
  function sizesOf(vehicle: Vehicle): string {
    const given = givenDimensions(vehicle).map(
      (name) => [name, Number(vehicle[sizeName(name)]) / 100] as const,
    );
    return given.length === dimensions.length
      ? t("myVehicle.allSizes", Object.fromEntries(given) as Record<(typeof dimensions)[number], number>)
      : given.map(([name, metres]) => t(`vehicle.sizes.${name}`, { metres })).join(", ");
  }
  function nameOf(vehicle: Vehicle): string {
    const preset = presetOf(vehicle);
    return preset ? t(`vehicle.presets.${preset}`) : sizesOf(vehicle);
  }
  return { nameOf, sizesOf };
}

/** What her device remembers, and the action that changes it. */
export interface VehicleMemory {
  remembered?: Vehicle;
  action: FormAction;
}

interface VehicleChoiceProps {
  memory: VehicleMemory;
  /** The address to show again for the vehicle that she gives. */
  page: string;
  /** The one that the page is about. */
  vehicle?: Vehicle;
  /** Stands on the button while there is no vehicle. */
  invitation: string;
  /** A size in the address that was refused, to be corrected. */
  refused?: { field?: string; detail: string; typed: CarriedSearch };
}

/** A kind of vehicle in one tap, or its sizes. It belongs in a toolbar, and works without JavaScript. */
export function VehicleChoice({ memory, page, vehicle, invitation, refused }: VehicleChoiceProps) {
  const t = useTranslations();
  const { nameOf, sizesOf } = useVehicleWords();
  const typed = refused?.typed ?? vehicleQuery(vehicle ?? memory.remembered);

  return (
    <ToolbarFold
      key={JSON.stringify([page, vehicle, memory.remembered])}
      open={Boolean(refused)}
      isSet={Boolean(vehicle)}
      summary={
        <>
          <VehicleIcon vehicle={vehicle} />
          {vehicle && <span className="sr-only">{t("myVehicle.title")}: </span>}
          {vehicle ? nameOf(vehicle) : invitation}
          <ChevronDown className="text-muted" />
        </>
      }
    >
      <div className="@container space-y-4">
        <div>
          <p className="font-bold">{t("myVehicle.question")}</p>
          <p className="text-sm text-muted">{t("myVehicle.hint")}</p>
        </div>
        <ActionForm action={memory.action} className="grid grid-cols-2 gap-2 @2xl:grid-cols-4">
          <HiddenFields values={{ page }} />
          <VehiclePresets
            presets={presetNames.map((preset) => [
              preset,
              t(`vehicle.presets.${preset}`),
              sizesOf(vehiclePresets[preset]),
            ])}
            chosen={vehicle && presetOf(vehicle)}
          />
        </ActionForm>
        <ActionForm
          action={memory.action}
          className="grid grid-cols-3 gap-x-2 gap-y-3 has-aria-invalid:grid-cols-1 @max-sm:[&_label]:text-xs @2xl:grid-cols-4"
        >
          <HiddenFields values={{ page }} />
          {dimensions.map((dimension) => (
            <TextField
              key={dimension}
              name={sizeName(dimension)}
              label={t(`myVehicle.fields.${dimension}`)}
              inputMode="numeric"
              defaultValue={typed[sizeName(dimension)]}
              error={refused?.field === sizeName(dimension) ? refused.detail : undefined}
            />
          ))}
          <SubmitButton className="self-end @max-2xl:col-span-full">{t("myVehicle.useSizes")}</SubmitButton>
        </ActionForm>
        {memory.remembered && <ForgetVehicle action={memory.action} page={page} />}
      </div>
    </ToolbarFold>
  );
}

function ForgetVehicle({ action, page }: { action: FormAction; page: string }) {
  return (
    <ActionForm action={action} className="grid justify-start">
      <HiddenFields values={{ page }} />
      <SubmitButton variant="quiet" size="small" className="underline underline-offset-4">
        {useTranslations("myVehicle")("forget")}
      </SubmitButton>
    </ActionForm>
  );
}

/** Under a form that starts a search with her vehicle filled in. */
export function RememberedVehicle({ memory, page }: { memory: VehicleMemory; page: string }) {
  const t = useTranslations("myVehicle");
  const { nameOf } = useVehicleWords();
  if (!memory.remembered) return null;
  return (
    <div className="flex items-center justify-between gap-x-2 rounded-2xl bg-accent-soft py-1 pr-1 pl-4 text-sm sm:w-fit">
      <p className="flex min-h-10 items-center gap-2 font-semibold text-accent-strong [&_svg]:size-5 [&_svg]:shrink-0">
        <VehicleIcon vehicle={memory.remembered} />
        {t("onlyWhatFits", { vehicle: nameOf(memory.remembered) })}
      </p>
      <ForgetVehicle action={memory.action} page={page} />
    </div>
  );
}
