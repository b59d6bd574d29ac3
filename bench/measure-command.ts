import { packageFile } from "@/lib/platform/package-files";
import { startNode } from "@/tests/support/command-line";

/** Runs the built command, which reports its own use of the machine as it ends. */
export async function measureCommand(args, env) {
  const report = `process.on("exit", () => console.log(JSON.stringify(process.resourceUsage())))`;
  const started = performance.now();
  const command = startNode(
    ["--import", `data:text/javascript,${report}`, packageFile("dist/oprit.js"), ...args],
    { env },
  );
  command.child.stderr.pipe(process.stderr);
  const { code, stdout } = await command.exited;
  if (code !== 0) throw new Error("The command failed.");
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stdout.trim().split("\n").at(-1));
  return {
    peakMb: Math.round(maxRSS * 0.001024),
    seconds: Math.round((performance.now() - started) / 1000),
    cpuSeconds: Math.round((userCPUTime + systemCPUTime) / 1e6),
  };
}
