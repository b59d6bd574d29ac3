import { POST as finance } from "@/app/mcp/finance/route";
import { POST as support } from "@/app/mcp/support/route";
import { grantRole } from "@/lib/staff/change-role";
import { createToken } from "@/lib/staff/personal-tokens";
import { userActor } from "../support/actors";
import { connectClient, fetchFrom } from "../support/mcp-clients";

export const operator = { kind: "operator" };

const routes = { support, finance };
export const urlOf = (role) => `https://oprit.test/mcp/${role}`;

/** A new member of staff who really has these roles. */
export async function colleague(context, ...roles) {
  const actor = await userActor(context, undefined, roles);
  for (const role of roles) await grantRole(context, { actor: operator, email: actor.email, role });
  return actor;
}

export const tokenFor = (context, { email }, scope, more = {}) =>
  createToken(context, { actor: operator, email, scope, ...more });

export function listToolsAt(role, token, headers = {}) {
  return fetchFrom(routes[role])(urlOf(role), {
    method: "POST",
    headers: {
      ...headers,
      ...(token && { authorization: `Bearer ${token}` }),
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" }),
  });
}

export const statusAt = async (role, token) => (await listToolsAt(role, token)).status;

/** A new colleague's assistant. `ask` gives a tool's result, and throws its error. */
export async function assistantFor(context, role, { era = undefined, otherRoles = [] } = {}) {
  const actor = await colleague(context, role, ...otherRoles);
  const { token } = await tokenFor(context, actor, role, { name: "Desk assistant" });
  const headers = { authorization: `Bearer ${token}` };
  const client = await connectClient(urlOf(role), { era, headers, fetch: fetchFrom(routes[role]) });
  async function ask(name, input = {}) {
    const { isError, content, structuredContent } = await client.callTool({ name, arguments: input });
    if (isError) throw new Error(content[0].text);
    return structuredContent;
  }
  return { actor, client, ask };
}
