import { count, machine, table } from "./markdown";
import { cases } from "./world";

const times = ({ p50, p95 }) => `${p50.toFixed(1)} / ${p95.toFixed(1)}`;

/** The results as Markdown: the targets, the searches, the whole requests and the machine. */
export function report({ searches, requests, sizes: [small, large], rounds, versions, load }) {
  const row = (name, size, design) =>
    searches.find((found) => found.case === name && found.size === size && found.design === design);
  const median = (...key) => row(...key).p50;
  const verdict = (ratio, holds) => `${ratio.toFixed(1)}×${holds(ratio) ? "" : " (missed)"}`;
  const forEachCase = (ratioOf, holds) => cases.map((name) => verdict(ratioOf(name), holds));
  const ours = (name) => median(name, large, "PostgreSQL");
  const [health] = requests;

  return [
    table(
      [`Medians at ${count(large)} spots`, "Target", "Ordinary", "Festival", "Sold out"],
      [
        [
          "Faster than the baseline",
          "at least 10×",
          ...forEachCase(
            (name) => median(name, large, "Baseline") / ours(name),
            (ratio) => ratio >= 10,
          ),
        ],
        [
          `Against its own time at ${count(small)}`,
          "at most 1.5×",
          ...forEachCase(
            (name) => ours(name) / median(name, small, "PostgreSQL"),
            (ratio) => ratio <= 1.5,
          ),
        ],
        [
          "PGlite against PostgreSQL",
          "at most 5×",
          ...forEachCase(
            (name) => median(name, large, "PGlite") / ours(name),
            (ratio) => ratio <= 5,
          ),
        ],
      ],
    ),
    `Milliseconds, median / 95th percentile, of ${rounds} searches each. Every answer of Oprit's equalled brute force.`,
    table(
      [
        "Spots",
        "Case",
        "Oprit on PostgreSQL",
        "Oprit on PGlite",
        "Baseline",
        "Baseline answers that miss a free spot",
      ],
      [small, large].flatMap((size) =>
        cases.map((name) => [
          count(size),
          name,
          ...["PostgreSQL", "PGlite", "Baseline"].map((design) => times(row(name, size, design))),
          `${row(name, size, "Baseline").missed} of ${rounds}`,
        ]),
      ),
    ),
    table(
      [
        `Whole request at ${count(large)} spots`,
        "Milliseconds",
        "Against the first row; the target is at most 4×",
      ],
      requests.map((timed) => [
        timed.request,
        times(timed),
        verdict(timed.p50 / health.p50, (ratio) => ratio <= 4),
      ]),
    ),
    machine({ load, versions }),
  ].join("\n\n");
}
