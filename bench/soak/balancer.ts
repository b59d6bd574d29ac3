const kinds = [
  ["Search, HTTP API", /^\/api\/v1\/search/],
  ["Search, MCP", /^\/mcp/],
  ["Search page", /^\/\w\w\/search/],
  ["Quote", /^\/api\/v1\/spots/],
  ["Checkout", /^\/api\/v1\/checkouts/],
  ["Stripe's webhook", /^\/api\/stripe/],
  ["Return from paying, or cancel", /./],
];

export const kindNames = kinds.map(([name]) => name);

/** Takes turns among the instances that are up, and times every answer. */
export function createBalancer(witness) {
  const answers = [];
  let instances = [];
  let [turn, faults] = [0, 0];

  /** Rejects as `fetch` does where a client would try again. */
  async function request(path, init = {}) {
    const [started, beganInFault] = [performance.now(), faults > 0];
    const isExcused = () => beganInFault || faults > 0;
    const { url } = instances[turn++ % instances.length];
    const { response, body } = await read(url + path, init).catch((error) => {
      if (!isExcused()) witness.surprises.add(`A request was cut off outside any fault: ${error.cause}`);
      throw error;
    });
    const [kind] = kinds.find(([, pattern]) => pattern.test(path));
    answers.push({ kind, status: response.status, ms: performance.now() - started });
    if (response.status < 500) return new Response(body, response);
    if (!isExcused()) witness.surprises.add(`${kind} answered ${response.status} outside any fault`);
    throw new TypeError("Try again", { cause: response.status });
  }

  return {
    answers,
    request,
    add(instance) {
      instances.push(instance);
      instance.exited.then(() => {
        instances = instances.filter((other) => other !== instance);
      });
    },
    /** Only a request that overlaps a staged fault may fail. */
    async during(fault) {
      faults++;
      return fault().finally(() => faults--);
    },
  };
}

async function read(url, init) {
  const response = await fetch(url, init);
  return { response, body: await response.text() };
}
