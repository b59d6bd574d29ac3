import { singleton } from "./singleton";

/** What the metrics count. Every text is one of a few, since each value becomes a series of its own. */
export type Observation =
  | { of: "request"; route: string; status: number; seconds: number }
  | { of: "refusal"; route: string; reason: "overload" | "rate_limit" | "database_away" }
  | { of: "search"; outcome: "found" | "empty" | "failed"; seconds: number };

const metrics = singleton("observer", (): { record?: (observation: Observation) => void } => ({}));

/** Does nothing unless the operator asked for metrics. */
export function observe(observation: Observation): void {
  metrics.record?.(observation);
}

export function observeWith(record: typeof metrics.record): void {
  metrics.record = record;
}

export const secondsSince = (started: number) => (performance.now() - started) / 1000;
