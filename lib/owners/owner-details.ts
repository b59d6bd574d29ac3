import { eq } from "drizzle-orm";
import { parsePhoneNumberFromString } from "libphonenumber-js/max";
import { z } from "zod";
import { users } from "@/lib/auth/tables";
import { ensureUser } from "@/lib/auth/users";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { parseInput, type RawInput, text } from "@/lib/core/input";
import { hasEverPublished } from "@/lib/listings/checks/queue-checks";
import type { Database } from "@/lib/platform/database";
import { chosenOwner, type OwnerChoice } from "./own-spots";

export const maxNameLength = 100;

const detailsInput = z.object({
  name: text(maxNameLength)
    .overwrite((name) => name.replace(/[\s\p{Cc}]+/gu, " "))
    .regex(/\p{L}/u),
  phone: text(60).transform(readPhone).pipe(z.string()),
});

const fieldErrors = {
  name: () => new AppError("invalid_input", "owner_name", { field: "name", params: { max: maxNameLength } }),
  phone: () => new AppError("invalid_input", "owner_phone", { field: "phone" }),
};

export type DetailsInput = RawInput<typeof detailsInput>;

export interface OwnerDetails {
  /** Empty until given. */
  name: string;
  phone: string | null;
}

const detailColumns = { name: users.name, phone: users.phone };

/** Changes what is given, which can be replaced but not taken away. The operator's call creates an owner who is new. */
export async function setOwnerDetails(
  { db }: { db: Database },
  input: OwnerChoice & DetailsInput,
): Promise<OwnerDetails> {
  const owner = chosenOwner(input);
  const details = parseInput(detailsInput.partial(), input, fieldErrors);
  const id = "id" in owner ? owner.id : await ensureUser({ db }, owner.email);
  if (details.name || details.phone) await db.update(users).set(details).where(eq(users.id, id));
  return readDetails(db, id);
}

/** On the website an owner publishes only once we know who she is. The form that publishes may tell us. */
export async function requireOwnerDetails(
  { db }: { db: Database },
  { actor, name, phone }: { actor: Actor } & DetailsInput,
): Promise<void> {
  const details = await setOwnerDetails({ db }, { actor, name, phone });
  if (!details.name) throw fieldErrors.name();
  if (!details.phone) throw fieldErrors.phone();
}

/** What she has given so far, if that is not all. */
export async function findIncompleteDetails(
  { db }: { db: Database },
  { actor }: { actor: Actor },
): Promise<OwnerDetails | undefined> {
  const details = await readDetails(db, userIdOf(actor));
  return details.name && details.phone ? undefined : details;
}

/** Whether she has listings that were published without them: by the operator, or before Oprit asked. */
export async function owesDetails({ db }: { db: Database }, { actor }: { actor: Actor }): Promise<boolean> {
  return Boolean(await findIncompleteDetails({ db }, { actor })) && hasEverPublished(db, userIdOf(actor));
}

async function readDetails(db: Database, id: string): Promise<OwnerDetails> {
  const [details] = await db.select(detailColumns).from(users).where(eq(users.id, id));
  if (!details) throw new AppError("forbidden", "signed_out");
  return details;
}

/** One number, Belgian unless it says otherwise, written so that a foreign phone can dial it. */
function readPhone(typed: string): string | undefined {
  const bare = typed
    .normalize("NFKC")
    // What comes along from a list of contacts: marks of direction, and a label such as "gsm:".
    .replace(/\p{Cf}/gu, "")
    .replace(/^[\p{L}\s.:]+/u, "")
    .replace(/[\s()]/g, "");
  const phone = parsePhoneNumberFromString(bare, { defaultCountry: "BE", extract: false });
  return phone?.isValid() && !phone.ext ? phone.formatInternational() : undefined;
}
