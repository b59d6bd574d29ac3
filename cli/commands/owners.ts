import type { Command } from "commander";
import { setOwnerDetails } from "@/lib/owners/owner-details";
import { OperatorError } from "@/lib/platform/operator-error";
import { actor, type GlobalOptions, withContext } from "../with-context";

export function addOwnersCommand(program: Command): void {
  program
    .command("owners")
    .description("keep owners' details")
    .command("set")
    .description("set an owner's details, creating her if new; what is left out stays")
    .argument("<email>")
    .option("--name <name>", "her full name, or her firm's")
    .option("--phone <number>", "Belgian, or with its country code")
    .action((email: string, options: GlobalOptions & { name?: string; phone?: string }) => {
      const { name, phone } = options;
      if (name === undefined && phone === undefined) throw new OperatorError("Give --name, --phone or both.");
      return withContext(options, async (context) => {
        const now = await setOwnerDetails(context, { actor, owner: email, name, phone });
        console.log(`${email}: ${now.name || "no name yet"}, ${now.phone ?? "no phone yet"}`);
      });
    });
}
