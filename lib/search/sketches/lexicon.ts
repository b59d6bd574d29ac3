/** Numbers the values that spots share, such as words, so that a search asks about each only once. It only grows. */
export class Lexicon<Value> {
  readonly values: Value[] = [];
  readonly #numbers = new Map<string, number>();

  numberOf(key: string, create: (key: string) => Value): number {
    const known = this.#numbers.get(key);
    if (known !== undefined) return known;
    // A slice of a text would keep the whole text in memory.
    const copy = Buffer.from(key).toString();
    this.#numbers.set(copy, this.values.length);
    return this.values.push(create(copy)) - 1;
  }

  /** Gives a function that gives a column of zeros to write in, which it first extends to any values that are new. */
  notes(): () => Int32Array {
    let column = new Int32Array(this.values.length);
    return () => {
      if (this.values.length > column.length) {
        const earlier = column;
        column = new Int32Array(2 * this.values.length);
        column.set(earlier);
      }
      return column;
    };
  }

  /** The same, filled with an answer for each value. */
  answering(ask: (value: Value) => number): () => Int32Array {
    const [notes, { values }] = [this.notes(), this];
    let count = 0;
    return () => {
      const answers = notes();
      for (; count < values.length; count++) answers[count] = ask(values[count] as Value);
      return answers;
    };
  }
}
