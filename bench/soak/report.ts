import { count, machine, table } from "../markdown";
import { percentile } from "../timing";
import { kindNames } from "./balancer";
import { limitMb } from "./memory";
import { outageSeconds, spotsToSearch } from "./site";

/** The results as Markdown: each kind of request, the outcome and the machine. */
export function report(results) {
  const { seconds, clients, answers, outage, promotion, memory, counts, breaches, versions, load } = results;
  const served = answers.filter(({ isServed }) => isServed);
  const refused = answers.filter(({ isServed }) => !isServed);
  const times = (some, ...shares) =>
    shares
      .map((share) =>
        percentile(
          some.map(({ ms }) => ms),
          share,
        )?.toFixed(0),
      )
      .join(" / ");
  const row = (name, some) => [name, (some.length / seconds).toFixed(1), times(some, 0.5, 0.95, 0.99)];
  const ofKind = (name) => served.filter(({ kind }) => kind === name);

  return [
    table(
      ["Request", "Served a second", "Milliseconds: median / 95th / 99th"],
      [...kindNames.map((name) => row(name, ofKind(name))), row("All", served)],
    ),
    table(
      ["Outcome", "Measured"],
      [
        ["Holds, of which paid", `${count(counts.holds)}, ${count(counts["bookings confirmed"])}`],
        ["Breaches, such as a space oversold or a booking lost", count(breaches.length)],
        [
          `Requests refused while the database was away, for ${outageSeconds} s and for the promotion`,
          count(refused.length),
        ],
        ["Milliseconds to such a refusal: median / slowest", times(refused, 0.5, 1)],
        [
          "From the database's return until both instances served",
          `${(outage.recoveryMs / 1000).toFixed(1)} s`,
        ],
        [
          "Bookings confirmed before the promotion, of which lost",
          `${count(promotion.confirmed)}, ${count(promotion.lost)}`,
        ],
        ["From the promotion until both instances served", `${(promotion.recoveryMs / 1000).toFixed(1)} s`],
        [`Most resident memory of any instance; the limit is ${limitMb} MB`, `${Math.round(memory.peak)} MB`],
        [
          "Median memory in each fifth of the run, of the instance that lived",
          `${memory.fifths.map(Math.round).join(", ")} MB`,
        ],
      ],
    ),
    `${seconds} seconds of ${clients.searchers} searchers and ${clients.drivers} drivers who never pause, ` +
      `among ${count(spotsToSearch)} spots. ${machine({ load, versions })}`,
  ].join("\n\n");
}
