import { Argument, type Command } from "commander";
import { roles } from "@/lib/core/actor";
import { OperatorError } from "@/lib/platform/operator-error";
import { grantRole, revokeRole } from "@/lib/staff/change-role";
import { resetPasskeys } from "@/lib/staff/passkeys/reset-passkeys";
import { actor, type GlobalOptions, withContext } from "../with-context";

export function addUsersCommand(program: Command): void {
  const users = program.command("users").description("give or take a staff role, or reset passkeys");
  const roleCommand = (name: string, description: string) =>
    users
      .command(name)
      .description(description)
      .argument("<email>")
      .addArgument(new Argument("<role>").choices(roles));

  roleCommand("grant", "give a role, creating the user if new").action(
    (email: string, role: string, options: GlobalOptions) =>
      withContext(options, async (context) => {
        const isNew = await grantRole(context, { actor, email, role });
        console.log(`${email} ${isNew ? "now has" : "already had"} the role ${role}.`);
      }),
  );
  roleCommand("revoke", "take a role away, at once").action(
    (email: string, role: string, options: GlobalOptions) =>
      withContext(options, async (context) => {
        // A mistyped address must not look like access that was taken away.
        if (!(await revokeRole(context, { actor, email, role })))
          throw new OperatorError(`${email} does not have the role ${role}. Check the address and the role.`);
        console.log(`${email} no longer has the role ${role}.`);
      }),
  );
  users
    .command("reset-passkeys")
    .description("remove her passkeys, sign her out everywhere and disconnect her assistants")
    .argument("<email>")
    .action((email: string, options: GlobalOptions) =>
      withContext(options, async (context) => {
        const reset = await resetPasskeys(context, { actor, email });
        if (!reset) throw new OperatorError(`${email} has no role and no passkey. Check the address.`);
        const { removedPasskeys, endedConnections, keptTokens } = reset;
        console.log(`Passkeys removed: ${removedPasskeys}. Assistants disconnected: ${endedConnections}.`);
        console.log(`${email} is signed out everywhere. Whoever next signs in as her makes a new passkey.`);
        if (keptTokens.length > 0)
          console.log(
            `Her personal tokens still work: ${keptTokens.join(", ")}. End one with oprit tokens revoke.`,
          );
      }),
    );
}
