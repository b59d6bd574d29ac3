const stayFields = ["from", "to", "start_time", "end_time"];
const filterFields = ["keywords", "max_total", "vehicle_height_cm"];

/** An error's sentence, under the part of the search form that it is about. */
export function errorsByField(problem?: { field?: string; detail: string }) {
  if (problem?.field === "destination") return { destination: problem.detail };
  if (filterFields.includes(problem?.field ?? "")) return { filter: problem };
  return stayFields.includes(problem?.field ?? "") ? { stay: problem?.detail } : { other: problem?.detail };
}
