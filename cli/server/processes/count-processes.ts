import cluster from "node:cluster";
import { availableParallelism, totalmem } from "node:os";
import { lanes, serverPoolSize } from "@/lib/jobs/tasks";
import { countAllowedConnections } from "@/lib/platform/connection-limit";
import type { Logger } from "@/lib/platform/log";
import { openDatabase } from "@/lib/platform/open-database";
import type { Settings } from "@/lib/platform/settings";
import { fromSource } from "../next-app";

const bytesPerProcess = 500e6;
const connections = { forRequests: 12, leastForRequests: 3, forJobs: lanes.length + 3 };
export const supervisorPoolSize = 1;

/** Processes are numbered from 1. */
export const runsJobs = (number: number) => number === 1;

export function poolSizeOf(number: number, processes: number): number {
  const share = Math.max(connections.leastForRequests, Math.ceil(connections.forRequests / processes));
  return share + (runsJobs(number) ? connections.forJobs : 0);
}

/** The most that an instance opens. Each process has one beside its pool, on which it watches the database. */
export function connectionsOf(processes: number): number {
  if (processes === 1) return serverPoolSize + 1;
  const pools = Array.from({ length: processes }, (_, index) => poolSizeOf(index + 1, processes));
  return [supervisorPoolSize, ...pools].reduce((total, size) => total + size + 1, 0);
}

interface Room {
  cores: number;
  memoryBytes: number;
  allowedConnections: number;
}

/** One for each core, within the memory and within half the connections, which leaves room for a second instance. */
export function processesThatFit({ cores, memoryBytes, allowedConnections }: Room): number {
  let processes = Math.min(cores, Math.floor(memoryBytes / bytesPerProcess));
  while (processes > 1 && connectionsOf(processes) > allowedConnections / 2) processes--;
  return Math.max(1, processes);
}

export async function countProcesses(settings: Settings, log: Logger): Promise<number> {
  // Next compiles into one folder when it runs from source, and a manager such as PM2 runs a cluster of its own.
  if (fromSource || cluster.isWorker) return 1;
  if (settings.PROCESSES) return settings.PROCESSES;
  const { db, close } = await openDatabase(settings, log, 1);
  const room = {
    cores: availableParallelism(),
    memoryBytes: Math.min(totalmem(), process.constrainedMemory() || Infinity),
    allowedConnections: await countAllowedConnections(db).finally(close),
  };
  const processes = processesThatFit(room);
  if (processes < room.cores)
    log.warn(
      { ...room, processes, connectionsForEveryCore: connectionsOf(room.cores) },
      "Some cores stay idle for lack of memory or database connections. Raise max_connections, or set PROCESSES",
    );
  return processes;
}
