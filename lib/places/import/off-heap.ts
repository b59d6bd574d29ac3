// V8 lets its heap grow to several times what is alive in it, so a country's streets are kept outside.

const rowsPerBlock = 2 ** 14;
const bytesPerBlock = 2 ** 20;

/** Rows of numbers, counted from 1 so that 0 can stand for none. */
export function createNumberTable<Field extends string>(
  Block: Int32ArrayConstructor | Float64ArrayConstructor,
  fields: readonly Field[],
) {
  const blocks: (Int32Array | Float64Array)[] = [];
  let count = 0;
  const placeOf = (row: number, field: Field) => (row % rowsPerBlock) * fields.length + fields.indexOf(field);

  function blockOf(row: number) {
    const index = Math.floor(row / rowsPerBlock);
    blocks[index] ??= new Block(rowsPerBlock * fields.length);
    return blocks[index];
  }

  const get = (row: number, field: Field) => blockOf(row)[placeOf(row, field)] ?? 0;
  function set(row: number, field: Field, value: number): void {
    blockOf(row)[placeOf(row, field)] = value;
  }

  return {
    /** Gives the new row, which holds zeros. */
    addRow: () => ++count,
    get,
    set,
    increase: (row: number, field: Field, by: number) => set(row, field, get(row, field) + by),
  };
}

/** Values as JSON, counted from 1 too. */
export function createJsonList<Value>() {
  const blocks: Buffer[] = [];
  const spans = createNumberTable(Int32Array, ["block", "start", "end"]);
  let used = bytesPerBlock;

  return {
    add(value: Value): number {
      const json = JSON.stringify(value);
      const size = Buffer.byteLength(json);
      if (used + size > bytesPerBlock) {
        blocks.push(Buffer.alloc(Math.max(bytesPerBlock, size)));
        used = 0;
      }
      const row = spans.addRow();
      spans.set(row, "block", blocks.length - 1);
      spans.set(row, "start", used);
      used += blocks.at(-1)?.write(json, used) ?? 0;
      spans.set(row, "end", used);
      return row;
    },

    get(row: number): Value {
      const block = blocks[spans.get(row, "block")] as Buffer;
      return JSON.parse(block.toString("utf8", spans.get(row, "start"), spans.get(row, "end")));
    },
  };
}
