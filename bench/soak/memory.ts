import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { percentile } from "../timing";

export const limitMb = 500;
/** The collector moves a steady process by about this much. */
export const growthLimit = 1.1;

/** Samples each instance's resident memory every second. The function that it gives stops and sums up. */
export function watchMemory({ instances, survivor }) {
  const samples = [];
  const sampling = setInterval(async () => {
    for (const instance of instances) {
      const mb = await residentMb(instance.child.pid).catch(() => undefined);
      if (mb) samples.push({ instance, mb });
    }
  }, 1000);
  return () => {
    clearInterval(sampling);
    const own = samples.filter(({ instance }) => instance === survivor).map(({ mb }) => mb);
    const fifths = [0, 1, 2, 3, 4].map((part) =>
      percentile(own.slice((own.length * part) / 5, (own.length * (part + 1)) / 5), 0.5),
    );
    return { peak: Math.max(...samples.map(({ mb }) => mb)), fifths };
  };
}

async function residentMb(pid) {
  const { stdout } = await promisify(execFile)("ps", ["-o", "rss=", "-p", String(pid)]);
  return (Number(stdout) * 1024) / 1e6;
}

export function* memoryBreaches({ peak, fifths }) {
  if (peak >= limitMb) yield `An instance took ${Math.round(peak)} MB`;
  // The first fifths hold the warm-up, and the traffic of both instances.
  if (fifths[4] > fifths[2] * growthLimit) yield `An instance grew: ${fifths.map(Math.round).join(", ")} MB`;
}
