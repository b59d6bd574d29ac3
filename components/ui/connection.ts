import { unstable_isUnrecognizedActionError, unstable_rethrow, useRouter } from "next/navigation";
import { useTransition } from "react";

/** Why a press came to nothing. `ConnectionNotice` puts it into words, over the page that she is on. */
type Trouble =
  | { kind: "notSent" | "answerLost" | "noAnswer" | "outdated" }
  | { kind: "unreachable"; leaveAnyway?: () => void }
  | { kind: "refused"; detail: string };

const patienceMs = 10_000;
const watchers = new Set<() => void>();
let trouble: Trouble | undefined;
let latestDeparture: symbol | undefined;

export const currentTrouble = () => trouble;

export function watchTrouble(onChange: () => void) {
  watchers.add(onChange);
  return () => void watchers.delete(onChange);
}

export function showTrouble(next: Trouble | undefined): void {
  trouble = next;
  for (const onChange of watchers) onChange();
}

/** Calls a server action. When no answer comes it shows why and gives `undefined`, and the page stays. */
export async function answerTo<Answer>(call: () => Promise<Answer>): Promise<Answer | undefined> {
  // A browser that calls itself offline still reaches a server on the same machine, so it tries anyway.
  const wasOnline = navigator.onLine;
  showTrouble(undefined);
  try {
    return await call();
  } catch (error) {
    unstable_rethrow(error);
    showTrouble(troubleBehind(error, wasOnline));
    return undefined;
  }
}

function troubleBehind(error: unknown, wasOnline: boolean): Trouble {
  if (unstable_isUnrecognizedActionError(error)) return { kind: "outdated" };
  // What `fetch` throws. It does not say whether the request or only its answer was lost.
  if (error instanceof TypeError) return { kind: wasOnline ? "answerLost" : "notSent" };
  const detail = errorIn(error as Error);
  return detail ? { kind: "refused", detail } : { kind: "noAnswer" };
}

/** Next throws a plain-text answer as the message. Oprit's own is a problem document; a proxy's is not. */
function errorIn({ message }: Error): string | undefined {
  try {
    return JSON.parse(message).detail;
  } catch {
    return undefined;
  }
}

export function isReachable(): Promise<boolean> {
  return fetch("/api/health/live", { cache: "no-store", signal: AbortSignal.timeout(patienceMs) }).then(
    ({ ok }) => ok,
    () => false,
  );
}

/**
 * Leaves the page only once the server has answered: when Next cannot fetch a page it hands over to the
 * browser, whose error page takes the place of all that was typed. Of two quick presses the later counts.
 */
export async function leaveIfReachable(leave: () => void, { mayInsist = false } = {}): Promise<void> {
  const departure = Symbol();
  latestDeparture = departure;
  showTrouble(undefined);
  const isAnswered = await isReachable();
  if (departure !== latestDeparture) return;
  if (isAnswered) leave();
  else showTrouble({ kind: "unreachable", leaveAnyway: mayInsist ? leave : undefined });
}

/** `router.push` that stays on the page, and says so, when there is no connection. */
export function useNavigate() {
  const router = useRouter();
  const [isLoading, startLoading] = useTransition();
  const navigate = (path: string, { scroll = true, replace = false } = {}) =>
    startLoading(() =>
      leaveIfReachable(() => startLoading(() => router[replace ? "replace" : "push"](path, { scroll }))),
    );
  return { navigate, isLoading };
}
