import { dayParts } from "@/lib/core/stay";
import { vehicleSizes } from "@/lib/core/vehicle";

/** The last of these stands for the days and hours in the form's own fields. */
export const moments = [...dayParts.map(({ name }) => name), "day", "other"] as const;

export const momentOf = (fields: URLSearchParams) =>
  moments.find((name) => name === fields.get("moment")) ?? "afternoon";

const stayFields = ["from", "to", "start_time", "end_time", "weekdays", "monthly"];

export const wishFields = [...vehicleSizes, "features", "type", "max_total", "radius_km", "sort", "language"];

/** The form's fields have the tool's names. They go as typed, since the tool reads them and words any refusal. */
export function toolInputOf(fields: URLSearchParams): Record<string, string> {
  const given = (names: string[]) =>
    Object.fromEntries(names.map((name) => [name, fields.getAll(name).join()]).filter(([, value]) => value));
  const moment = momentOf(fields);
  const part = dayParts.find(({ name }) => name === moment);
  const tomorrow = {
    from: "tomorrow",
    ...(part && { start_time: part.start_time, end_time: part.end_time }),
  };
  return { ...(moment === "other" ? given(stayFields) : tomorrow), ...given(["destination", ...wishFields]) };
}
