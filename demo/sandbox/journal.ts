import { appendFileSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { OperatorError } from "@/lib/platform/operator-error";

interface Entry {
  object: string;
  id: string;
}

type OfKind<Row, Kind> = Extract<Row, { object: Kind }>;

/**
 * Rows in memory, backed by a file with one line for each commit. A commit costs the same however
 * many rows there are. A crash or a full disk can only tear one that was never acknowledged.
 */
export class Journal<Row extends Entry> {
  readonly #file: string;
  readonly #kinds = new Map<string, Map<string, Row>>();
  readonly #changed = new Set<Row>();

  /** Rows that `keep` rejects are dropped as the file is opened. */
  constructor(file: string, keep: (row: Row) => boolean = () => true) {
    this.#file = file;
    mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    const wholeLines = readFileSync(file, { encoding: "utf8", flag: "a+" }).split("\n").slice(0, -1);
    for (const row of wholeLines.flatMap((line, index) => this.#commitOn(line, index + 1))) {
      if (keep(row)) this.#rows(row.object).set(row.id, row);
      else this.#rows(row.object).delete(row.id);
    }
    const rows = [...this.#kinds.values()].flatMap((kind) => [...kind.values()]);
    writeFileSync(`${file}.new`, rows.map((row) => `${JSON.stringify([row])}\n`).join(""));
    renameSync(`${file}.new`, file);
  }

  find<Kind extends Row["object"]>(kind: Kind, id: string) {
    return this.#rows(kind).get(id) as OfKind<Row, Kind> | undefined;
  }

  /** Oldest first. */
  all<Kind extends Row["object"]>(kind: Kind) {
    return [...this.#rows(kind).values()] as OfKind<Row, Kind>[];
  }

  add<Added extends Row>(row: Added): Added {
    this.#rows(row.object).set(row.id, row);
    this.#changed.add(row);
    return row;
  }

  update<Updated extends Row>(row: Updated, changes: Partial<NoInfer<Updated>>): Updated {
    return this.add(Object.assign(row, changes));
  }

  commit(): void {
    if (this.#changed.size === 0) return;
    appendFileSync(this.#file, `${JSON.stringify([...this.#changed])}\n`);
    this.#changed.clear();
  }

  /** Whether the last commit failed, or has yet to come. */
  get isBehind(): boolean {
    return this.#changed.size > 0;
  }

  /** A torn commit is made again, whole, and so stands at the end of the same line. */
  #commitOn(line: string, number: number): Row[] {
    for (const { index } of line.matchAll(/\[\{"/g)) {
      try {
        return JSON.parse(line.slice(index));
      } catch {}
    }
    throw new OperatorError(
      `Line ${number} of ${this.#file} is damaged. Restore a backup, or delete that line and lose what it held.`,
    );
  }

  #rows(kind: string): Map<string, Row> {
    const rows = this.#kinds.get(kind) ?? new Map<string, Row>();
    this.#kinds.set(kind, rows);
    return rows;
  }
}
