const pieceLength = 64_000;

/** What `JSON.stringify(value, null, 2)` gives, in pieces. A property that is an async iterable becomes an array. */
export async function* writeJson(value: unknown): AsyncGenerator<string> {
  let piece = "";
  for await (const text of eachText(value, "\n")) {
    piece += text;
    if (piece.length < pieceLength) continue;
    yield piece;
    piece = "";
  }
  yield piece;
}

async function* eachText(value: unknown, newLine: string): AsyncGenerator<string> {
  const inner = `${newLine}  `;
  let isEmpty = true;
  if (value instanceof Object && Symbol.asyncIterator in value) {
    for await (const item of value as AsyncIterable<unknown>) {
      yield `${isEmpty ? "[" : ","}${inner}${whole(item, inner)}`;
      isEmpty = false;
    }
    yield isEmpty ? "[]" : `${newLine}]`;
  } else if (value?.constructor === Object) {
    for (const [name, member] of Object.entries(value)) {
      if (member === undefined) continue;
      yield `${isEmpty ? "{" : ","}${inner}${JSON.stringify(name)}: `;
      yield* eachText(member, inner);
      isEmpty = false;
    }
    yield isEmpty ? "{}" : `${newLine}}`;
  } else yield whole(value, newLine);
}

const whole = (value: unknown, newLine: string) => JSON.stringify(value, null, 2).replaceAll("\n", newLine);
