import { Check, ChevronDown, X } from "lucide-react";
import type { MouseEvent, ReactNode } from "react";
import { useRef, useState } from "react";
import { formatDay } from "@/lib/core/format-stay";
import { numberFormat } from "@/lib/core/language";
import { formatMoney } from "@/lib/core/money";
import type { SpotFeature } from "@/lib/core/spot";
import { stayOf } from "@/lib/core/stay";
import {
  givenDimensions,
  presetNames,
  presetOf,
  sizeName,
  type Vehicle,
  vehiclePresets,
  vehicleSizes,
} from "@/lib/core/vehicle";
import type { ToolResult } from "@/lib/mcp/search/tool-result";
import {
  type Change,
  changedUrl,
  inputOf,
  isSameQuestion,
  type Question,
  questionOf,
  singleDays,
  withChoice,
} from "./question";
import { fill, HostLink, useView } from "./view";

interface ChipProps {
  result: ToolResult;
  change: Question | Change;
  /** For a chip that shows a setting. */
  isOn?: boolean;
  label?: string;
  className?: string;
  children: ReactNode;
}

/** The same search with something changed: in place if the host lets us call the tool, else on the website. */
export function Chip({ result, change, isOn, label, className = "chip", children }: ChipProps) {
  const { capabilities, language, input, pending, search } = useView();
  const changed = (question: Question) =>
    inputOf({ ...question, ...(typeof change === "function" ? change(question) : change) });
  const shown = inputOf({ ...questionOf(result, input), language });
  const shared = { className, "aria-label": label, children };
  if (!capabilities.serverTools)
    return (
      <HostLink {...shared} href={changedUrl(result.more_url, shown, changed(shown))} aria-current={isOn} />
    );

  // A second chip adds to what the first is still waiting for.
  const latest = (pending as Question | undefined) ?? shown;
  const isAsked = isSameQuestion(changed(latest), latest);
  function ask({ detail: clicks }: MouseEvent) {
    if (clicks < 2 && !isAsked) search(changed(latest));
  }
  const isAwaited = isAsked && !isSameQuestion(changed(shown), shown);
  return <button {...shared} type="button" aria-pressed={isOn} data-awaited={isAwaited} onClick={ask} />;
}

const offeredFeatures: SpotFeature[] = ["charger", "covered", "step_free"];

/** The filters as they were understood, the order and the days, each a tap from another answer. */
export function Chips({ result }: { result: ToolResult }) {
  const { t, words, language } = useView();
  const question = questionOf(result);
  const { features = [], type = [], max_total } = question;

  const removable = (name: string, change: Question | Change) => (
    <Chip key={name} result={result} change={change} className="chip on" label={t("remove", { name })}>
      {name}
      <X />
    </Chip>
  );

  return (
    <div className="controls">
      <fieldset className="chips" aria-label={t("filters")}>
        <VehicleChips key={vehicleSizes.map((size) => question[size]).join()} result={result} />
        {offeredFeatures.map((feature) => {
          const isOn = features.includes(feature);
          return (
            <Chip key={feature} result={result} change={withChoice("features", feature, !isOn)} isOn={isOn}>
              {isOn && <Check />}
              {words.spotFeatures[feature]}
            </Chip>
          );
        })}
        {features
          .filter((feature) => !offeredFeatures.includes(feature))
          .map((feature) => removable(words.spotFeatures[feature], withChoice("features", feature, false)))}
        {type.map((one) => removable(words.spotTypes[one], withChoice("type", one, false)))}
        {max_total &&
          removable(t("upTo", { amount: formatMoney(String(max_total), language) }), { max_total: null })}
      </fieldset>
      {result.spots.length > 0 && (
        <fieldset className="segments" aria-label={t("order")}>
          {(["distance", "price"] as const).map((sort) => (
            <Chip key={sort} result={result} change={{ sort }} isOn={sort === question.sort}>
              {t(sort === "price" ? "cheapest" : "nearest")}
            </Chip>
          ))}
        </fieldset>
      )}
      <DayChips result={result} />
    </div>
  );
}

const noVehicle: Vehicle = Object.fromEntries(vehicleSizes.map((size) => [size, null]));

/** Folded until she taps it. Its key folds it again once another vehicle is applied. */
function VehicleChips({ result }: { result: ToolResult }) {
  const { t, words } = useView();
  const [isOpen, setOpen] = useState(false);
  const describe = useSizes();
  const vehicle = questionOf(result);
  const [preset, sizes] = [presetOf(vehicle), describe(vehicle)];
  return (
    <>
      <button
        type="button"
        className={sizes ? "chip on" : "chip"}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {preset ? words.vehicle.presets[preset] : sizes || t("vehicle")}
        <ChevronDown />
      </button>
      {isOpen && (
        <fieldset className="chips vehicles" aria-label={t("vehicle")}>
          {presetNames.map((name) => (
            <Chip key={name} result={result} change={vehiclePresets[name]} isOn={name === preset}>
              {words.vehicle.presets[name]} <span>{describe(vehiclePresets[name])}</span>
            </Chip>
          ))}
          {sizes && (
            <Chip result={result} change={noVehicle}>
              {t("anyVehicle")}
              <X />
            </Chip>
          )}
        </fieldset>
      )}
    </>
  );
}

/** Gives "6.50 m long, 2.90 m high". */
export function useSizes() {
  const { words, language } = useView();
  const metres = numberFormat(language, { minimumFractionDigits: 2 });
  return (vehicle: Vehicle) =>
    givenDimensions(vehicle)
      .map((dimension) =>
        fill(words.vehicle.sizes[dimension], {
          metres: metres.format(Number(vehicle[sizeName(dimension)]) / 100),
        }),
      )
      .join(", ");
}

/** "Thursday to Friday" is often meant as one day. The choice stays after a tap, so that she can go back. */
function DayChips({ result }: { result: ToolResult }) {
  const { t, language } = useView();
  const twoDays = useRef(result);
  if (result.days === 2) twoDays.current = result;
  const isShown = (stay: Question) => isSameQuestion(stay, { ...stayOf(result) });
  const [both, days] = [stayOf(twoDays.current), singleDays(twoDays.current)];
  if (days.length === 0 || ![both, ...days].some(isShown)) return null;
  return (
    <fieldset className="segments" aria-label={t("days")}>
      <Chip result={result} change={both} isOn={isShown(both)}>
        {t("bothDays")}
      </Chip>
      {days.map((day) => (
        <Chip key={day.from} result={result} change={day} isOn={isShown(day)}>
          {t("onlyDay", { day: formatDay(day.from, language, { weekday: "short", day: "numeric" }) })}
        </Chip>
      ))}
    </fieldset>
  );
}
