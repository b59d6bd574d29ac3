import type { Command } from "commander";
import { systemClock } from "@/lib/platform/clock";
import { createLogger } from "@/lib/platform/log";
import { diagnose } from "../doctor/diagnose";
import { inspectEnvironment, neededInProduction } from "../environment";
import type { GlobalOptions } from "../with-context";

export function addDoctorCommand(program: Command): void {
  program
    .command("doctor")
    .description("check the settings and each service, and say how to fix them")
    .action(async ({ dataDir }: GlobalOptions) => {
      const settings = { ...inspectEnvironment().environment, dataDir };
      const diagnosis = await diagnose(
        { settings, clock: systemClock, log: createLogger("silent") },
        (isProduction) => inspectEnvironment(isProduction ? neededInProduction : []).faults,
      );
      for (const [subject, findings] of Object.entries(diagnosis))
        for (const { level, text, fix } of findings) {
          console.log(`${level.padEnd(9)}${subject.padEnd(13)}${text}`);
          if (fix) console.log(`${" ".repeat(22)}Fix: ${fix}`);
          if (level === "fault") process.exitCode = 1;
        }
    });
}
