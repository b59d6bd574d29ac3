export type Remember = <Value>(key: string, work: () => Promise<Value>) => Promise<Value>;

const maxRemembered = 3000;

/** Keeps the most recently used answers. A failure is not kept. */
export function createMemory(): Remember {
  const answers = new Map<string, Promise<unknown>>();
  return <Value>(key: string, work: () => Promise<Value>) => {
    let answer = answers.get(key);
    if (answer) answers.delete(key);
    else {
      answer = work();
      answer.catch(() => answers.delete(key));
    }
    answers.set(key, answer);
    if (answers.size > maxRemembered) answers.delete(answers.keys().next().value ?? "");
    return answer as Promise<Value>;
  };
}
