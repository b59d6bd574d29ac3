import { type Call, findRoute, json, type Reply, type RouteName } from "./http";
import { endpoints } from "./stripe/api";
import { StripeError } from "./stripe/state";

interface Fault {
  route: RouteName;
  times: number;
  /** Stands between the caller and the sandbox. With no reply, the connection is cut. */
  intercept(answer: () => Reply): Promise<Reply | undefined>;
}

/** What can go wrong on the way to Stripe and back. */
export function createFaults() {
  let planned: Fault[] = [];
  let down = false;

  function plan(fault: Fault): void {
    if (!(fault.route in endpoints)) throw new Error(`The sandbox has no route "${fault.route}".`);
    if (fault.times > 0) planned.push(fault);
  }

  async function apply(call: Call, answer: () => Reply): Promise<Reply | undefined> {
    if (down) return unavailable(503);
    const name = findRoute(endpoints, call)?.name;
    const fault = planned.find(({ route }) => route === name);
    if (!fault) return answer();
    fault.times -= 1;
    planned = planned.filter(({ times }) => times > 0);
    return fault.intercept(answer);
  }

  function clear(): void {
    planned = [];
    down = false;
  }

  const control = {
    /** Every API request fails with 503 and changes nothing. The pay page still works. */
    setOutage(outage: boolean): void {
      down = outage;
    },
    /** Does the work, then answers 504. With `cut` it cuts the connection, which the client retries by itself. */
    dropReply(route: RouteName, { times = 1, cut = false } = {}): void {
      const intercept = async (answer: () => Reply) => {
        answer();
        return cut ? undefined : unavailable(504);
      };
      plan({ route, times, intercept });
    },
    /** Holds the next such request until `action` is done, to stage a race. */
    beforeNext(route: RouteName, action: () => unknown): void {
      const intercept = async (answer: () => Reply) => {
        await action();
        return answer();
      };
      plan({ route, times: 1, intercept });
    },
  };
  return { apply, clear, control };
}

export type Faults = ReturnType<typeof createFaults>;

function unavailable(status: number): Reply {
  const { body } = new StripeError("The sandbox is pretending to be unreachable.", { type: "api_error" });
  // The header spares tests the client's own pauses between retries.
  return json(body, status, { "Stripe-Should-Retry": "false" });
}
