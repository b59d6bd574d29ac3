import { singleton } from "@/lib/platform/singleton";
import { type Atlas, createAtlas } from "./match/atlas";
import { type Understanding, understand } from "./match/understand";

/** The places of one moment, and what has been worked out about them. */
export interface Edition {
  atlas: Atlas;
  understand(text: string): Promise<Understanding>;
  remember<Value>(key: string, work: () => Promise<Value>): Promise<Value>;
}

export interface Gazetteer {
  current(): Promise<Edition>;
}

export interface PlacesContext {
  gazetteer: Gazetteer;
}

export function createGazetteer(): Gazetteer {
  let edition: Edition | undefined;
  return {
    async current() {
      const atlas = singleton("built-in-atlas", () => createAtlas([]));
      const remember = createMemory();
      edition ??= {
        atlas,
        remember,
        understand: (text) => remember(`?${text}`, () => understand(text, atlas, async () => [])),
      };
      return edition;
    },
  };
}

const maxRemembered = 2000;

/** Keeps the most recently used answers. A failure is not kept. */
function createMemory(): Edition["remember"] {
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
