import { Argument, type Command } from "commander";
import { roles } from "@/lib/core/actor";
import { OperatorError } from "@/lib/platform/operator-error";
import { grantRole, revokeRole } from "@/lib/staff/change-role";
import { actor, type GlobalOptions, withContext } from "../with-context";

export function addUsersCommand(program: Command): void {
  const users = program.command("users").description("give or take a staff role");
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
}
