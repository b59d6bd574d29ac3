import { type Command, Option } from "commander";
import { staffResource } from "@/lib/auth/assistants/metadata";
import { type Role, roles } from "@/lib/core/actor";
import { today } from "@/lib/core/brussels-time";
import { createToken, listTokens, revokeToken, tokenDays } from "@/lib/staff/personal-tokens";
import { actor, type GlobalOptions, withContext } from "../with-context";

interface CreateOptions extends GlobalOptions {
  scope: Role;
  days: string;
  name?: string;
}

export function addTokensCommand(program: Command): void {
  const tokens = program.command("tokens").description("personal tokens for the staff's MCP servers");

  tokens
    .command("create")
    .description("print a new token, once, for a user who has the role of that scope")
    .argument("<email>")
    .addOption(new Option("--scope <scope>", "the server that it opens").choices(roles).makeOptionMandatory())
    .option("--days <days>", `how long it lasts, at most ${tokenDays.max}`, String(tokenDays.usual))
    .option("--name <name>", "what it is for, shown in lists and on drafts")
    .action((email: string, { scope, days, name, ...options }: CreateOptions) =>
      withContext(options, async (context) => {
        const { id, token, expiresAt } = await createToken(context, { actor, email, scope, days, name });
        console.error(
          `Token ${id} opens ${staffResource(context, scope)} until ${today(expiresAt)}. It is not shown again.`,
        );
        console.log(token);
      }),
    );

  tokens
    .command("list")
    .description("list the tokens that are in force, with tabs between the columns")
    .action((options: GlobalOptions) =>
      withContext(options, async (context) => {
        const listed = await listTokens(context, { actor });
        if (listed.length === 0) return console.error("There are no tokens.");
        console.log(["id", "email", "scope", "expires", "last_used", "name"].join("\t"));
        for (const { id, email, scope, expiresAt, lastUsedAt, name } of listed)
          console.log(
            [id, email, scope, today(expiresAt), lastUsedAt ? today(lastUsedAt) : "never", name].join("\t"),
          );
      }),
    );

  tokens
    .command("revoke")
    .description("end a token, at once")
    .argument("<id>", "its id in the list, or the token itself")
    .action((token: string, options: GlobalOptions) =>
      withContext(options, async (context) => {
        console.log(`Token ${await revokeToken(context, { actor, token })} is revoked.`);
      }),
    );
}
