import { listAudit } from "@/lib/staff/audit-log";
import { userActor } from "../support/actors";

export const staff = (context, role) => userActor(context, `${role}@example.com`, [role]);

/** Previews an action as its own role, and gives its `effects` with a way to `confirm` them. */
export async function prepare(context, action, values) {
  const input = { ...values, actor: await staff(context, action.role) };
  const { effects, confirmation } = await action.preview(context, input);
  return { effects, confirm: (within = context) => action.perform(within, { ...input, confirmation }) };
}

export async function act(context, action, values) {
  const { effects, confirm } = await prepare(context, action, values);
  await confirm();
  return effects;
}

export const amountsOf = (effects) =>
  Object.fromEntries(
    effects.filter((effect) => "amount" in effect).map(({ kind, amount }) => [kind, amount]),
  );

export async function auditOf(context, about) {
  const { entries } = await listAudit(context, { actor: { kind: "operator" }, about });
  return entries.map(({ action }) => action).reverse();
}
