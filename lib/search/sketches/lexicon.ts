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

  /** Gives a function that gives a column of answers, which it first extends to any values that are new. */
  answering(ask: (value: Value) => number): () => Int32Array {
    let [answers, count] = [new Int32Array(0), 0];
    return () => {
      const { values } = this;
      if (values.length > answers.length) {
        const earlier = answers;
        answers = new Int32Array(count === 0 ? values.length : 2 * values.length);
        answers.set(earlier);
      }
      for (; count < values.length; count++) answers[count] = ask(values[count] as Value);
      return answers;
    };
  }
}
