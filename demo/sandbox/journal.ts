import { appendFileSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { OperatorError } from "@/lib/platform/operator-error";

interface Entry {
  object: string;
  id: string;
}

type OfKind<Row, Kind> = Extract<Row, { object: Kind }>;

/** The rows of one kind by the value of one field. */
class Index<Row extends Entry> {
  readonly #field: string;
  readonly #groups = new Map<unknown, Set<string>>();
  readonly #entries = new Map<string, { row: Row; value: unknown; position: number }>();

  constructor(field: string, rows: Row[]) {
    this.#field = field;
    for (const row of rows) this.file(row);
  }

  file(row: Row): void {
    const before = this.#entries.get(row.id);
    const value = Reflect.get(row, this.#field);
    if (before) this.#groups.get(before.value)?.delete(row.id);
    this.#groups.set(value, (this.#groups.get(value) ?? new Set<string>()).add(row.id));
    this.#entries.set(row.id, { row, value, position: before?.position ?? this.#entries.size });
  }

  find(value: unknown): Row[] {
    return [...(this.#groups.get(value) ?? [])]
      .flatMap((id) => this.#entries.get(id) ?? [])
      .sort((a, b) => a.position - b.position)
      .map(({ row }) => row);
  }
}

/**
 * Rows in memory, backed by a file with one line for each commit. A commit costs the same however
 * many rows there are. A crash or a full disk can only tear one that was never acknowledged.
 */
export class Journal<Row extends Entry> {
  readonly #file: string;
  readonly #kinds = new Map<string, Map<string, Row>>();
  readonly #indexes = new Map<string, Map<string, Index<Row>>>();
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

  /** Oldest first. Only the first question about a field reads every row. */
  where<Kind extends Row["object"]>(kind: Kind, field: string, value: unknown) {
    const indexes = this.#indexes.get(kind) ?? new Map<string, Index<Row>>();
    const index = indexes.get(field) ?? new Index<Row>(field, this.all(kind));
    this.#indexes.set(kind, indexes.set(field, index));
    return index.find(value) as OfKind<Row, Kind>[];
  }

  add<Added extends Row>(row: Added): Added {
    this.#rows(row.object).set(row.id, row);
    for (const index of this.#indexes.get(row.object)?.values() ?? []) index.file(row);
    this.#changed.add(row);
    return row;
  }

  update<Updated extends Row>(row: Updated, changes: Partial<NoInfer<Updated>>): Updated {
    return this.add(Object.assign(row, changes));
  }

  /** Frees the memory of a row that `keep` rejects. Its last change is still committed. */
  forget({ object, id }: Row): void {
    this.#rows(object).delete(id);
    this.#indexes.delete(object);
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
