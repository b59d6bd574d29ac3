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
  let turn = 0;
  let lastFaultEnd = -Infinity;

  /** Rejects as `fetch` does where a client would try again: on a 5xx, or an answer without the `expected` text. */
  async function request(path, { expected = undefined, ...init } = {}) {
    const started = performance.now();
    const [kind] = kinds.find(([, pattern]) => pattern.test(path));
    function fail(cause) {
      if (started > lastFaultEnd) witness.surprises.add(`${kind} failed outside any fault: ${cause}`);
      throw new TypeError("Try again", { cause });
    }
    const { url } = instances[turn++ % instances.length];
    const { response, body } = await read(url + path, init).catch((error) => fail(error.cause));
    // A page that is already streaming, and a tool, report a failure with status 200.
    const isServed = response.status < 500 && (expected?.test(body) ?? true);
    answers.push({ kind, isServed, ms: performance.now() - started });
    return isServed ? new Response(body, response) : fail(response.status);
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
    during(fault) {
      lastFaultEnd = Infinity;
      return fault().finally(() => {
        lastFaultEnd = performance.now();
      });
    },
  };
}

async function read(url, init) {
  const response = await fetch(url, init);
  return { response, body: await response.text() };
}
