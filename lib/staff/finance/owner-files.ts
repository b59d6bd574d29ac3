import { and, eq, gte, isNull, sql } from "drizzle-orm";
import { z } from "zod";
import { users } from "@/lib/auth/tables";
import { requireStaff } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { cleanEmail, optional, parseInput, text } from "@/lib/core/input";
import { totalOf } from "@/lib/core/money";
import { asId } from "@/lib/owners/own-spots";
import { pageOf } from "@/lib/owners/page-of";
import { listProperties } from "@/lib/owners/tax/land-register";
import { readBalances } from "@/lib/payments/ledger";
import { currentLedgerSums } from "@/lib/payments/summaries/ledger-sums";
import { ledgerSums } from "@/lib/payments/summaries/tables";
import { holdStartOf, holdTerms, isHeld } from "@/lib/tax/payout-hold";
import { findProfile, legalNameOf, missingDetails } from "@/lib/tax/profile";
import { taxProfiles } from "@/lib/tax/tables";
import { recordAudit } from "../audit-log";
import type { StaffContext, StaffInput } from "../context";

/** An owner's tax file, with her tax number and birth date. It is for a person's eyes, and each look is audited. */
export async function viewOwnerFile(context: StaffContext, input: StaffInput<"owner_id" | "page">) {
  const { db, clock } = context;
  requireStaff(input.actor, "finance");
  if (context.via === "assistant") throw new AppError("forbidden", "general");
  const ownerId = asId(input.owner_id);
  const [user] = await db.select().from(users).where(eq(users.id, ownerId));
  const profile = await findProfile(db, ownerId);
  if (!user && !profile) throw new AppError("not_found", "general");
  await recordAudit(context, input.actor, { action: "view_tax_file", area: "finance", subjects: [ownerId] });
  return {
    name: (profile && legalNameOf(profile)) || user?.name,
    email: user?.email ?? profile?.lastEmail,
    profile,
    missing: missingDetails(profile),
    holdStart: user && holdStartOf(profile),
    isHeld: user !== undefined && isHeld(profile, clock.now()),
    owed: (await readBalances(db, { ownerId })).owed_to_owners,
    ...(await listProperties(db, ownerId, { page: input.page })),
  };
}

const pageSize = 50;

/** The owners whose payouts wait for their tax details, with what each is owed, the most first. */
export async function listHeldOwners({ db, clock }: StaffContext, input: StaffInput<"page">) {
  requireStaff(input.actor, "finance");
  const reminded = await db
    .select({
      profile: taxProfiles,
      email: users.email,
      amount: sql`greatest(0, -sum(${ledgerSums.amount}))`.mapWith(Number),
    })
    .from(taxProfiles)
    .innerJoin(users, eq(users.id, taxProfiles.ownerId))
    .innerJoin(
      currentLedgerSums(),
      and(eq(ledgerSums.ownerId, users.id), eq(ledgerSums.account, "owed_to_owners")),
    )
    .where(and(gte(taxProfiles.reminders, holdTerms.reminders), isNull(taxProfiles.leftAt)))
    .groupBy(taxProfiles.ownerId, users.id)
    .orderBy(sql`sum(${ledgerSums.amount})`, users.email);
  const held = reminded
    .filter(({ profile }) => isHeld(profile, clock.now()))
    .map(({ profile, ...owner }) => ({ ...owner, id: profile.ownerId }));
  const { page, pages, limit, offset } = pageOf(input.page, held.length, pageSize);
  return {
    owners: held.slice(offset, offset + limit),
    count: held.length,
    total: totalOf(held),
    page,
    pages,
  };
}

const searchInput = z.object({ query: optional(text(254).overwrite(cleanEmail)) });

/** By e-mail address, also of an owner who has left. Nothing without a query. */
export async function findOwners({ db }: StaffContext, input: StaffInput<"query">) {
  requireStaff(input.actor, "finance");
  const { query: email } = parseInput(searchInput, input);
  if (!email) return undefined;
  const found = [
    ...(await db.select({ id: users.id }).from(users).where(eq(users.email, email))),
    ...(await db
      .select({ id: taxProfiles.ownerId })
      .from(taxProfiles)
      .where(eq(taxProfiles.lastEmail, email))),
  ];
  return found.map(({ id }) => ({ id, email }));
}
