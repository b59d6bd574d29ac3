/**
 * Times every contender once a round, each round starting with the next one, so that all meet the same
 * noise. A contender is `{ prepare(round), run(prepared), judge(answer, prepared) }`; only `run` is timed,
 * and `judge` returns true for an answer that misses a free spot.
 */
export async function interleave(contenders, { warmUp, rounds }) {
  const tallies = contenders.map((contender) => ({
    contender,
    prepared: Array.from({ length: rounds }, (_, round) => contender.prepare(round)),
    times: [],
    missed: 0,
  }));
  for (let round = 0; round < warmUp; round++)
    for (const { contender, prepared } of tallies) await contender.run(prepared[round % rounds]);

  for (let round = 0; round < rounds; round++) {
    const first = round % tallies.length;
    for (const tally of [...tallies.slice(first), ...tallies.slice(0, first)]) {
      const started = performance.now();
      const answer = await tally.contender.run(tally.prepared[round]);
      tally.times.push(performance.now() - started);
      if (tally.contender.judge(answer, tally.prepared[round])) tally.missed++;
    }
  }
  return tallies.map(({ contender: { prepare, run, judge, ...labels }, times, missed }) => ({
    ...labels,
    p50: percentile(times, 0.5),
    p95: percentile(times, 0.95),
    missed,
  }));
}

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(Math.floor(values.length * share), values.length - 1)];
