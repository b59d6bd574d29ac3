// Scores a model's calls of the search tool against the labels in tool-requests.jsonl.

import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { isAppError } from "@/lib/core/app-error";
import { instantOf } from "@/lib/core/brussels-time";
import { parseInput } from "@/lib/core/input";
import { parseStay } from "@/lib/core/parse-stay";
import { isRecurring, periodsOf } from "@/lib/core/stay";
import { vehicleSizes } from "@/lib/core/vehicle";
import { searchLimits, searchOptionsInput } from "@/lib/search/search-input";

const readLines = (file) =>
  readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

const plain = (text = "") => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** As the search reads them, so that two spellings of one request are equal. */
function optionsOf(input) {
  const options = parseInput(searchOptionsInput, input);
  const { radius_km = searchLimits.defaultRadiusKm, sort = "distance", max_total, language } = options;
  const [type, features] = [options.type?.toSorted(), options.features?.toSorted()];
  return { radius_km, sort, max_total, language, type, features };
}

/** A recurring stay counts by what it buys, so that two ranges which hold the same days are equal. */
const comparable = (stay) =>
  isRecurring(stay) ? { periods: periodsOf(stay), monthly: Boolean(stay.monthly) } : stay;

function wrongParts({ now: wallClock, right }, call) {
  if (!right || !call) return right === call ? [] : ["whether to call"];
  const now = instantOf(...wallClock.split("T"));
  // A fifth element holds `weekdays`, `except` and `monthly`. A monthly stay's `to` is null.
  const stays = right.stays.map(([from, to, start_time, end_time, recurrence]) =>
    comparable(parseStay({ from, to, start_time, end_time, ...recurrence }, now)),
  );
  const { destination, vehicle_length_cm, vehicle_width_cm, vehicle_height_cm, ...rest } = right;
  const given = optionsOf(call);
  const isRightSize = (size) =>
    Array.isArray(right[size])
      ? call[size] >= right[size][0] && call[size] <= right[size][1]
      : call[size] === right[size];
  return [
    !destination.every((word) => plain(call.destination).includes(word)) && "destination",
    !stays.some((stay) => isDeepStrictEqual(stay, comparable(parseStay(call, now)))) && "stay",
    ...vehicleSizes.filter((size) => !isRightSize(size)),
    ...Object.entries(optionsOf(rest)).map(([name, value]) => !isDeepStrictEqual(value, given[name]) && name),
  ].filter(Boolean);
}

function faultsOf(request, call) {
  try {
    return wrongParts(request, call);
  } catch (error) {
    if (isAppError(error)) return [error.code];
    throw error;
  }
}

const [callsFile] = process.argv.slice(2);
if (!callsFile)
  throw new Error('Name a file with a line such as {"id": 1, "arguments": {…}} for each request.');
const calls = new Map(readLines(callsFile).map((call) => [call.id, call.arguments]));
const requests = readLines(new URL("tool-requests.jsonl", import.meta.url));
const misses = requests
  .map((request) => ({ request, faults: faultsOf(request, calls.get(request.id)) }))
  .filter(({ faults }) => faults.length > 0);
for (const { request, faults } of misses)
  console.log(
    `${request.id}: ${faults.join(", ")}\n  ${request.text}\n  ${JSON.stringify(calls.get(request.id))}`,
  );
console.log(`${requests.length - misses.length} of ${requests.length} calls are right.`);
