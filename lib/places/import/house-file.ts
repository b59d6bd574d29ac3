import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

/** A house as whole numbers. `street` counts from 1. */
type HouseRecord = [street: number, key: number, latitude: number, longitude: number];

export type HouseFile = ReturnType<typeof createHouseFile>;

const recordLength = 4;
const chunkLength = 1024 * recordLength;
const streetsPerGroup = 1024;

interface Group {
  /** Where its full chunks stand in the file. */
  positions: number[];
  rest: number[];
}

/**
 * Sorts a country's houses by street on disk, 16 bytes each, so that only one group of streets is in
 * memory at a time. Add them all, and then ask for the streets in order.
 */
export function createHouseFile() {
  const name = path.join(tmpdir(), `oprit-houses-${randomUUID()}`);
  const file = openSync(name, "wx+");
  // Without a name, it goes with the process however that ends.
  unlinkSync(name);
  const groups: Group[] = [];
  let size = 0;
  let loaded: { group: Group; byStreet: Map<number, HouseRecord[]> } | undefined;

  function groupOf(street: number): Group {
    const index = Math.floor(street / streetsPerGroup);
    groups[index] ??= { positions: [], rest: [] };
    return groups[index];
  }

  function readChunk(position: number): number[] {
    const chunk = new Int32Array(chunkLength);
    readSync(file, chunk, { position });
    return [...chunk];
  }

  function load({ positions, rest }: Group): Map<number, HouseRecord[]> {
    const byStreet = new Map<number, HouseRecord[]>();
    for (const position of [...positions, undefined]) {
      const numbers = position === undefined ? rest : readChunk(position);
      for (let at = 0; at < numbers.length; at += recordLength) {
        const record = numbers.slice(at, at + recordLength) as HouseRecord;
        const [street] = record;
        if (!byStreet.has(street)) byStreet.set(street, []);
        byStreet.get(street)?.push(record);
      }
    }
    return byStreet;
  }

  return {
    add(record: HouseRecord): void {
      const group = groupOf(record[0]);
      if (group.rest.push(...record) < chunkLength) return;
      const chunk = new Int32Array(group.rest.splice(0));
      writeFileSync(file, chunk);
      group.positions.push(size);
      size += chunk.byteLength;
    },

    housesOf(street: number): HouseRecord[] {
      const group = groupOf(street);
      if (loaded?.group !== group) loaded = { group, byStreet: load(group) };
      return loaded.byStreet.get(street) ?? [];
    },

    close: () => closeSync(file),
  };
}
