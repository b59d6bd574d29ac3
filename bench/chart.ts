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
