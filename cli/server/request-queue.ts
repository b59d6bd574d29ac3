import type { EventEmitter } from "node:events";
import { performance as nodePerformance } from "node:perf_hooks";
import { type Urgency, urgencies } from "./routes";

interface Limits {
  /** How many may be in hand at once. */
  places: number;
  mostWaiting: number;
  /** A line that would take longer than this is long. */
  longWaitMs: number;
}

export const limits: Record<Urgency, Limits> = {
  booked: { places: 128, mostWaiting: 4096, longWaitMs: Infinity },
  buying: { places: 128, mostWaiting: 4096, longWaitMs: Infinity },
  working: { places: 16, mostWaiting: 1024, longWaitMs: 5000 },
  browsing: { places: 8, mostWaiting: 256, longWaitMs: 1000 },
};

/** No line this short is long, however slow the server. */
const shortLine = 16;
/** How long a line may stay long before newcomers are refused. */
const patienceMs = 2000;
/** Then those who joined before are refused too, if they would wait this many long waits. */
const hopelessWaits = 5;
/** A stall, such as a page's first load, counts for no more than this. */
const longestStepMs = 100;
/** What an overloaded line keeps while something more urgent is in hand. */
const placesWhenGivingWay = 2;
/** A request that waits for a client or another service keeps nobody out. One that waits for the CPU does, for longer. */
const placeKept = { leastMs: 100, mostMs: 2000, whileBusierThan: 0.9 };
const connectionsPerStart = 32;

type Answer = (turn: "started" | "refused") => void;

/** A line of requests of one urgency, which knows whether it is overloaded. */
function createLine({ places, mostWaiting, longWaitMs }: Limits) {
  const waiting = new Set<Answer>();
  let [stepMs, longForMs, lastStepAt] = [0, 0, 0];
  const isLong = () => waiting.size >= shortLine && waiting.size * stepMs > longWaitMs;
  const isOverloaded = () => longForMs > patienceMs;
  return {
    waiting,
    inHand: 0,
    isFull: () => waiting.size >= mostWaiting || (isOverloaded() && isLong()),
    places: (mustGiveWay: boolean) => (mustGiveWay && isOverloaded() ? placesWhenGivingWay : places),
    join(answer: Answer) {
      if (waiting.size === 0) [longForMs, lastStepAt] = [0, performance.now()];
      waiting.add(answer);
    },
    startFirst() {
      const [answer] = waiting;
      if (!answer) return;
      waiting.delete(answer);
      const now = performance.now();
      const tookMs = Math.min(now - lastStepAt, longestStepMs);
      lastStepAt = now;
      stepMs += (tookMs - stepMs) / 16;
      if (isLong()) longForMs += tookMs;
      answer("started");
      const room = (hopelessWaits * longWaitMs) / stepMs;
      if (!isOverloaded() || waiting.size <= room) return;
      for (const last of [...waiting].slice(room)) {
        waiting.delete(last);
        last("refused");
      }
    },
  };
}

const loopTimes = nodePerformance.eventLoopUtilization;

/**
 * Node takes one new connection in each turn of its event loop, so on a busy server they would pile up where
 * nobody can tell a payment from a search, or refuse either. While they keep coming, they go before new work.
 */
function watchConnections(server: EventEmitter) {
  let [taken, takenBefore, lastAt] = [0, 0, -Infinity];
  let atLastStart = loopTimes();
  server.on("connection", () => {
    taken++;
    lastAt = performance.now();
  });
  return {
    /** Ask once in a turn. */
    areComing(): boolean {
      const cameJustNow = taken > takenBefore;
      takenBefore = taken;
      if (taken === 0 || taken >= connectionsPerStart) return false;
      // A supervisor needs a moment to hand over the next one, which is worth a little of a busy process's time.
      const { active, idle } = loopTimes(atLastStart);
      return cameJustNow || performance.now() - lastAt < Math.min(10, (active - idle) / 8);
    },
    noteStart() {
      [taken, takenBefore, atLastStart] = [0, 0, loopTimes()];
    },
  };
}

export type RequestQueue = ReturnType<typeof createRequestQueue>;

/**
 * Starts one request of each urgency in a turn of the event loop. Turns are quick while there is CPU to spare, so
 * then nobody waits. When there is none, requests wait here, where they cost nothing and can still be dropped.
 */
export function createRequestQueue(server: EventEmitter, isDatabaseBusy = () => false) {
  const lines = new Map(urgencies.map((urgency) => [urgency, createLine(limits[urgency])]));
  const connections = watchConnections(server);
  let isTurnComing = false;

  function askForTurn(): void {
    if (!isTurnComing) setImmediate(takeTurn);
    isTurnComing = true;
  }

  function takeTurn(): void {
    isTurnComing = false;
    let mustGiveWay = false;
    const ready = [...lines.values()].filter((line) => {
      const hasPlace = line.inHand < line.places(mustGiveWay);
      mustGiveWay ||= line.inHand + line.waiting.size > 0;
      return hasPlace && line.waiting.size > 0;
    });
    if (ready.length === 0) return;
    askForTurn();
    if (connections.areComing()) return;
    connections.noteStart();
    for (const line of ready) line.startFirst();
  }

  function takePlace(line: { inHand: number }, response: EventEmitter): void {
    line.inHand++;
    const [startedAt, atStart] = [performance.now(), loopTimes()];
    const kept = setInterval(() => {
      const waitsForCpu =
        loopTimes(atStart).utilization > placeKept.whileBusierThan &&
        performance.now() - startedAt < placeKept.mostMs;
      // More requests would only lengthen the wait for a database connection.
      if (!waitsForCpu && !isDatabaseBusy()) leave();
    }, placeKept.leastMs);
    function leave() {
      clearInterval(kept);
      response.off("close", leave);
      line.inHand--;
      askForTurn();
    }
    response.once("close", leave);
  }

  return {
    /** Resolves when the request may start, or as soon as it is clear that it will not. */
    wait(urgency: Urgency, response: EventEmitter & { closed: boolean }) {
      return new Promise<"started" | "refused" | "left">((resolve) => {
        const line = lines.get(urgency);
        if (response.closed) return resolve("left");
        if (!line || line.isFull()) return resolve("refused");
        const answer: Answer = (turn) => {
          if (turn === "started") takePlace(line, response);
          resolve(turn);
        };
        line.join(answer);
        response.once("close", () => line.waiting.delete(answer) && resolve("left"));
        askForTurn();
      });
    },
  };
}
