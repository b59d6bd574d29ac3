import { count, machine, table } from "./markdown";
import { cases } from "./world";

const times = ({ p50, p95 }) => `${p50.toFixed(1)} / ${p95.toFixed(1)}`;

/** The results as Markdown: the targets, the searches, the whole requests and the machine. */
export function report({
  searches,
  patterns: [day, pattern],
  requests,
  sizes: [small, large],
  rounds,
  versions,
  load,
}) {
  const row = (name, size, design) =>
    searches.find((found) => found.case === name && found.size === size && found.design === design);
  const median = (...key) => row(...key).p50;
  const verdict = (ratio, holds) => `${ratio.toFixed(1)}×${holds(ratio) ? "" : " (missed)"}`;
  const forEachCase = (ratioOf, holds) =>
    cases.map((name) => verdict(ratioOf(name), (ratio) => holds(ratio, name)));
  const ours = (name) => median(name, large, "PostgreSQL");
  const [health] = requests;

  return [
    table(
      [`Medians at ${count(large)} spots`, "Target", "Ordinary", "Festival", "Sold out"],
      [
        [
          "Faster than the baseline",
          "at least 15× if ordinary, else 10×",
          ...forEachCase(
            (name) => median(name, large, "Baseline") / ours(name),
            (ratio, name) => ratio >= (name === "ordinary" ? 15 : 10),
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
        `On PostgreSQL at ${count(large)} spots`,
        "Milliseconds",
        "Against the first row; the target is at most 3×",
      ],
      [
        ["One whole day", times(day), "1.0×"],
        [
          "Three days a week for 13 weeks",
          times(pattern),
          verdict(pattern.p50 / day.p50, (ratio) => ratio <= 3),
        ],
      ],
    ),
    table(
      [
        `Whole request at ${count(large)} spots`,
        "Milliseconds",
        "Against the first row; the target is at most 2×",
      ],
      requests.map((timed) => [
        timed.request,
        times(timed),
        verdict(timed.p50 / health.p50, (ratio) => ratio <= 2),
      ]),
    ),
    machine({ load, versions }),
  ].join("\n\n");
}

const colours = { PostgreSQL: "#0f766e", PGlite: "#5eb8ae", Baseline: "#9ca3af" };
const [width, left, longestBar, rowHeight] = [720, 110, 400, 24];

/** The medians of one size as bars, on a background of their own so that they read in light and dark. */
export function chart(rows) {
  const slowest = Math.max(...rows.map(({ p50 }) => p50));
  const title = `Median search time with ${rows[0].size.toLocaleString("en")} spots`;
  const shapes = [`<text x="16" y="28" font-size="16" font-weight="600">${title}</text>`];
  let y = 36;
  for (const [index, { case: name, design, p50, missed }] of rows.entries()) {
    if (name !== rows[index - 1]?.case) {
      shapes.push(
        `<text x="16" y="${y + 24}" font-weight="600">${name[0].toUpperCase()}${name.slice(1)}</text>`,
      );
      y += 32;
    }
    const length = Math.max(2, Math.round((p50 / slowest) * longestBar));
    shapes.push(
      `<text x="16" y="${y + 14}">${design}</text>`,
      `<rect x="${left}" y="${y}" width="${length}" height="18" rx="3" fill="${colours[design]}"/>`,
      `<text x="${left + length + 8}" y="${y + 14}">${p50.toFixed(1)} ms${missed ? ", misses free spots" : ""}</text>`,
    );
    y += rowHeight;
  }
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${y + 12}" width="${width}" role="img" font-family="system-ui, sans-serif" font-size="13" fill="#1f2937">`,
    `<title>${title}</title>`,
    `<rect width="100%" height="100%" rx="8" fill="#ffffff"/>`,
    ...shapes,
    "</svg>\n",
  ].join("\n");
}
