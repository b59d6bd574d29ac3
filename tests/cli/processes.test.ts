import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { connectionsOf, processesThatFit } from "@/cli/server/processes/count-processes";
import { nextPauseMs } from "@/cli/server/processes/supervise";

const defaultPostgres = 97;

test.each([
  [2, 4, defaultPostgres, 2],
  [8, 16, defaultPostgres, 8],
  [16, 64, defaultPostgres, 9],
  [16, 64, 197, 16],
  [2, 4, 22, 1],
  [4, 0.9, defaultPostgres, 1],
  [1, 0.4, 10, 1],
])(
  "%i cores, %d GB and %i connections run %i processes",
  (cores, gigabytes, allowedConnections, processes) => {
    expect(processesThatFit({ cores, memoryBytes: gigabytes * 1e9, allowedConnections })).toBe(processes);
  },
);

test("a database with room for two instances of one process still has room for two, on any machine", () => {
  const allowed = fc.integer({ min: 2 * connectionsOf(1), max: 1000 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 256 }), allowed, (cores, allowedConnections) => {
      const processes = processesThatFit({ cores, memoryBytes: 1e12, allowedConnections });
      expect(2 * connectionsOf(processes)).toBeLessThanOrEqual(allowedConnections);
    }),
    { seed: 18 },
  );
});

test("a process that keeps dying is replaced ever more slowly, until one lasts", () => {
  const pauses = [0];
  for (const livedMs of [...Array(11).fill(3000), 61_000]) pauses.push(nextPauseMs(pauses.at(-1), livedMs));
  expect(pauses.slice(1)).toEqual([
    100, 200, 400, 800, 1600, 3200, 6400, 12_800, 25_600, 30_000, 30_000, 100,
  ]);
});

test("the manual gives the connections that an instance opens", () => {
  const row = readFileSync("docs/run-it.md", "utf8").match(/Database connections, at most.*/)[0];
  expect(row.match(/\d+/g).map(Number)).toEqual([1, 2, 4, 8, 16].map(connectionsOf));
});
