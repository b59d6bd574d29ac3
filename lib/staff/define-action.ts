import { createHash, randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { type Actor, type Role, requireStaff } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { parseInput } from "@/lib/core/input";
import type { Cents } from "@/lib/core/money";
import { atOneMoment } from "@/lib/platform/database";
import { type AuditEntry, recordAudit } from "./audit-log";
import type { StaffContext } from "./context";
import { type AuditAction, auditLog } from "./tables";
import type { Effect } from "./wording";

/** What an action would do to things as they stand. Making one changes nothing. */
export interface Plan extends Pick<AuditEntry, "subjects" | "details"> {
  effects: (Effect | false)[];
  /** Whatever else the outcome depends on, and the effects do not show. */
  basis?: unknown;
  apply(actor: Actor): Promise<unknown>;
}

interface Definition<Name, Schema extends z.ZodObject> {
  name: Name;
  role: Role;
  input: Schema;
  /** Locks the rows that the plan reads, until the transaction ends. */
  lock(context: StaffContext, input: z.output<Schema>): Promise<unknown>;
  plan(context: StaffContext, input: z.output<Schema>): Promise<Plan>;
}

interface Preview {
  /** What it touches, the main thing first. */
  subjects: string[];
  effects: Effect[];
  /** The money that it is about, if any. */
  amount?: Cents;
  /** Lets `perform` do exactly this, once. */
  confirmation: string;
}

interface Performed {
  /** Finds its entry in the audit log. */
  requestId: string;
  /** The confirmation had been used, so nothing happened this time. */
  isRepeat: boolean;
}

type ActionInput = { actor: Actor } & Record<string, unknown>;

export interface StaffAction<Name = AuditAction> {
  name: Name;
  role: Role;
  input: z.ZodObject;
  preview(context: StaffContext, input: ActionInput): Promise<Preview>;
  /** Takes the preview's input and its `confirmation`. Refused if the effect is no longer the one shown. */
  perform(context: StaffContext, input: ActionInput): Promise<Performed>;
}

const confirmationInput = z.object({
  confirmation: z
    .string()
    .transform((value) => value.split("."))
    .pipe(z.tuple([z.uuid(), z.string()])),
});

/** Every change that staff can make is built here, so each checks its role, happens once and is audited. */
export function defineAction<Name extends AuditAction, Schema extends z.ZodObject>({
  name,
  role,
  input: schema,
  lock,
  plan: makePlan,
}: Definition<Name, Schema>): StaffAction<Name> {
  const admit = (input: ActionInput) => {
    requireStaff(input.actor, role);
    return parseInput(schema, input);
  };
  const digestOf = (order: unknown, { effects, basis }: Plan) =>
    createHash("sha256")
      .update(JSON.stringify([name, order, effects, basis]))
      .digest("base64url");

  return {
    name,
    role,
    input: schema,
    async preview(context, input) {
      const order = admit(input);
      const plan = await atOneMoment(context, (still) => makePlan(still, order));
      const amount = plan.details?.amount;
      return {
        amount: typeof amount === "number" ? amount : undefined,
        subjects: plan.subjects ?? [],
        effects: plan.effects.filter((effect) => effect !== false),
        confirmation: `${randomUUID()}.${digestOf(order, plan)}`,
      };
    },
    async perform(context, input) {
      const order = admit(input);
      const [requestId, digest] = parseInput(confirmationInput, input).confirmation;
      return context.db.transaction(async (db) => {
        const locked = { ...context, db };
        await lock(locked, order);
        if ((await db.$count(auditLog, eq(auditLog.requestId, requestId))) > 0)
          return { requestId, isRepeat: true };
        const plan = await makePlan(locked, order);
        if (digestOf(order, plan) !== digest) throw new AppError("invalid_input", "effect_changed");
        await plan.apply(input.actor);
        const { subjects, details } = plan;
        await recordAudit(locked, input.actor, { action: name, area: role, subjects, details, requestId });
        return { requestId, isRepeat: false };
      });
    },
  };
}
