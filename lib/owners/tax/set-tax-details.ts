import { and, eq, ne } from "drizzle-orm";
import { z } from "zod";
import { ensureUser } from "@/lib/auth/users";
import { AppError } from "@/lib/core/app-error";
import { isDay, today } from "@/lib/core/brussels-time";
import { countryInput, lineInput, readEnterpriseNumber, readPostcode } from "@/lib/core/company";
import { flagInput, optional, parseInput, type RawInput, text } from "@/lib/core/input";
import { checkTaxNumber, readIban } from "@/lib/core/tax-numbers";
import { taxStatuses } from "@/lib/core/vat";
import { documents } from "@/lib/invoices/tables";
import { queuePayOwner } from "@/lib/payouts/pay-owner";
import type { Platform } from "@/lib/platform/context";
import { takeTurn } from "@/lib/platform/database";
import { isHeld } from "@/lib/tax/payout-hold";
import { findProfile, isBusiness, legalNameOf, missingDetails, sellerOf } from "@/lib/tax/profile";
import { saveProfile, splitName } from "@/lib/tax/save-profile";
import { legalForms, type TaxProfile, taxProfiles } from "@/lib/tax/tables";
import { chosenOwner, type OwnerChoice, withOwnerLock } from "../own-spots";
import { type DetailsInput, setOwnerDetails } from "../owner-details";

const taxInput = z
  .object({
    tax_status: z.enum(taxStatuses),
    legal_form: z.enum(legalForms),
    first_name: lineInput(100),
    last_name: lineInput(100),
    company_name: lineInput(150),
    enterprise_number: text(40).transform(readEnterpriseNumber).pipe(z.string()),
    birth_date: text(10)
      .overwrite((day) => day.replace(/^(\d\d)[-./](\d\d)[-./](\d{4})$/, "$3-$2-$1"))
      .refine((day) => isDay(day) && day >= "1900"),
    tax_country: countryInput,
    tax_number: text(40).min(1),
    street: lineInput(150),
    postcode: lineInput(12),
    city: lineInput(80),
    country: countryInput,
    // An empty one takes it away.
    iban: text(60)
      .transform((typed) => (typed ? readIban(typed) : null))
      .pipe(z.string().nullable()),
    agrees: optional(flagInput),
  })
  .partial();

type Given = z.output<typeof taxInput>;
type Field = keyof Given;
export type TaxInput = OwnerChoice & DetailsInput & RawInput<typeof taxInput>;

const refuse = (reason: ConstructorParameters<typeof AppError<"invalid_input">>[1], field: Field) =>
  new AppError("invalid_input", reason, { field, params: { field } });

const fieldErrors = {
  enterprise_number: () => refuse("enterprise_number", "enterprise_number"),
  birth_date: () => refuse("birth_date", "birth_date"),
  iban: () => refuse("iban", "iban"),
};

/**
 * Says who an owner is. What is left out stays, and a refusal changes nothing. She herself must leave nothing
 * missing. The operator may, creates an owner who is new, and his word counts as her agreement.
 */
export async function setTaxDetails(
  { db, clock, settings }: Pick<Platform, "db" | "clock" | "settings">,
  input: TaxInput,
) {
  const owner = chosenOwner(input);
  const byOperator = input.actor.kind === "operator";
  return db.transaction(async (tx) => {
    const ownerId = "id" in owner ? owner.id : await ensureUser({ db: tx }, owner.email);
    return withOwnerLock({ db: tx, clock }, ownerId, async (store) => {
      const now = clock.now();
      const account = await setOwnerDetails(store, input);
      const before = (await findProfile(store.db, ownerId)) ?? (await saveProfile(store.db, ownerId, {}));
      const kind = kindOf(before, input);
      const unused = unusedBy(kind).filter((field) => input[field] !== undefined);
      // Her form also sends the fields that it hides.
      const hidden = Object.fromEntries(unused.map((field) => [field, undefined]));
      const given = parseInput(taxInput, byOperator ? input : { ...input, ...hidden }, fieldErrors);
      const name = (input.name === undefined && legalNameOf(before)) || account.name;

      const after: TaxProfile = {
        ...before,
        ...kind,
        ...namesOf(before, kind, given, { name, isNew: input.name !== undefined }),
        ...numbersOf(before, kind, given, now),
        ...checkedAddress(before, kind, given),
        iban: given.iban === undefined ? before.iban : given.iban,
      };
      const isSameNumber = after.enterpriseNumber === before.enterpriseNumber;
      const standing = isSameNumber ? before.agreedAt : null;
      after.agreedAt = isBusiness(kind.status) ? (standing ?? now) : null;
      if (!byOperator) requireWhole(after, given);
      if (!byOperator && !isSameNumber) await requireFreeNumber({ db: store.db, settings }, after);

      const missing = missingDetails(after);
      const profile = await saveProfile(store.db, ownerId, { ...after, ...(!missing.length && neverAsked) });
      const isReleased = isHeld(before, now) && missing.length === 0;
      if (isReleased) await queuePayOwner(store.db, ownerId);
      return {
        ...account,
        ...kind,
        legalName: legalNameOf(profile),
        missing,
        /** Given, and not stored, because an owner of her kind has none. */
        unused,
        givesInvoices: sellerOf(profile) !== undefined,
        isHeld: isHeld(profile, now),
        isReleased,
      };
    });
  });
}

const neverAsked = { reminders: 0, firstAskedAt: null, remindedAt: null, holdMailedAt: null };

type Kind = Pick<TaxProfile, "status" | "legalForm">;

/** Unless it is said, a business without a birth date is a company. */
function kindOf(before: TaxProfile, input: TaxInput): Kind {
  const given = parseInput(taxInput.pick({ tax_status: true, legal_form: true }), input);
  const status = given.tax_status ?? before.status;
  if (status === "private") return { status, legalForm: "person" };
  if (given.legal_form) return { status, legalForm: given.legal_form };
  if (input.birth_date !== undefined || before.birthDate) return { status, legalForm: "person" };
  return { status, legalForm: given.tax_status ? "company" : before.legalForm };
}

function unusedBy({ status, legalForm }: Kind): Field[] {
  if (legalForm === "company") return ["first_name", "last_name", "birth_date", "tax_number", "tax_country"];
  return status === "private" ? ["company_name", "enterprise_number"] : ["company_name"];
}

function namesOf(before: TaxProfile, kind: Kind, given: Given, whole: { name: string; isNew: boolean }) {
  if (kind.legalForm === "company")
    return { firstName: null, lastName: null, companyName: given.company_name ?? (whole.name || null) };
  const known = whole.isNew || !before.lastName ? splitName(whole.name) : before;
  return {
    firstName: given.first_name ?? known.firstName,
    lastName: given.last_name ?? known.lastName,
    companyName: null,
  };
}

function numbersOf(before: TaxProfile, { status, legalForm }: Kind, given: Given, now: Date) {
  const enterpriseNumber = status === "private" ? null : (given.enterprise_number ?? before.enterpriseNumber);
  if (legalForm === "company")
    return { enterpriseNumber, birthDate: null, taxNumber: null, taxCountry: "BE" };

  const birthDate = given.birth_date ?? before.birthDate;
  if (birthDate && birthDate >= today(now)) throw fieldErrors.birth_date();
  const taxCountry = given.tax_country ?? before.taxCountry;
  // One country's number is not another's.
  const typed = given.tax_number ?? (taxCountry === before.taxCountry ? before.taxNumber : null);
  const checked = typed ? checkTaxNumber(typed, { country: taxCountry, birthDate }) : undefined;
  if (checked?.fault) throw refuse(checked.fault, given.tax_number ? "tax_number" : "birth_date");
  return { enterpriseNumber, birthDate, taxCountry, taxNumber: checked?.number ?? null };
}

function checkedAddress(before: TaxProfile, { status }: Kind, given: Given) {
  const { street = before.street, city = before.city, country = before.country } = given;
  if (isBusiness(status) && country !== "BE") throw refuse("seller_abroad", "country");
  const typed = given.postcode ?? before.postcode;
  const postcode = typed && readPostcode(typed, country);
  if (postcode === undefined) throw refuse("belgian_postcode", "postcode");
  return { street, postcode, city, country };
}

/**
 * Series and Peppol senders go by the enterprise number, and anyone can look one up. With another's number she would
 * invoice as that business, so only the operator may give one number to two accounts.
 */
async function requireFreeNumber(
  { db, settings }: Pick<Platform, "db" | "settings">,
  { ownerId, enterpriseNumber: number }: TaxProfile,
): Promise<void> {
  if (!number) return;
  await takeTurn(db, "enterprise-number", number);
  const isTaken =
    number === readEnterpriseNumber(settings.OPERATOR_COMPANY_NUMBER ?? "") ||
    (await db.$count(
      taxProfiles,
      and(eq(taxProfiles.enterpriseNumber, number), ne(taxProfiles.ownerId, ownerId)),
    )) > 0 ||
    (await db.$count(documents, and(eq(documents.issuer, number), ne(documents.ownerId, ownerId)))) > 0;
  if (isTaken) throw refuse("enterprise_number_taken", "enterprise_number");
}

function requireWhole(profile: TaxProfile, { agrees }: Given): void {
  const [missing] = missingDetails(profile);
  if (missing === "status") throw refuse("tax_status", "tax_status");
  if (missing === "name")
    throw refuse("missing", profile.legalForm === "company" ? "company_name" : "last_name");
  if (missing === "address")
    throw refuse("missing", (["street", "postcode"] as const).find((part) => !profile[part]) ?? "city");
  if (missing) throw refuse("missing", missing);
  if (isBusiness(profile.status) && !agrees) throw refuse("invoice_mandate", "agrees");
}
