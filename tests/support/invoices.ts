import { eq } from "drizzle-orm";
import { documents } from "@/lib/invoices/tables";
import { taxProfiles } from "@/lib/tax/tables";
import { userActor } from "./actors";
import { runJobs } from "./jobs";
import { addSpot } from "./spots";

/** The enterprise number that starts with these eight digits. */
export const enterpriseNumber = (stem) =>
  `${String(stem).padStart(8, "0")}${String(97 - (stem % 97)).padStart(2, "0")}`;

let nextStem = 9_990_000;
export const newEnterpriseNumber = () => enterpriseNumber(nextStem++);

export const company = {
  name: "Example Consulting BV",
  number: "0123456749",
  street: "Voorbeeldstraat 1",
  postcode: "2000",
  city: "Antwerpen",
  country: "BE",
};

/** The settings with which commission is invoiced. */
export const operator = {
  OPERATOR_NAME: "Example BV",
  OPERATOR_ADDRESS: "Voorbeeldlaan 10, 9000 Gent",
  OPERATOR_COMPANY_NUMBER: "BE 0999.999.922",
};

/** Gives an owner complete tax details, and a series of her own. */
export async function giveTaxDetails({ db }, ownerId, status, overrides = {}) {
  const profile = {
    ownerId,
    status,
    firstName: "Test",
    lastName: "Owner",
    birthDate: "1985-07-30",
    taxNumber: "85073003328",
    enterpriseNumber: status === "private" ? null : newEnterpriseNumber(),
    street: "Kerkstraat 12",
    postcode: "9000",
    city: "Gent",
    agreedAt: new Date("2027-01-01"),
    ...overrides,
  };
  await db
    .insert(taxProfiles)
    .values(profile)
    .onConflictDoUpdate({ target: taxProfiles.ownerId, set: profile });
  return profile;
}

/** A spot of a new owner with this tax status, with her actor as `owner`. */
export async function spotOf(context, status, { profile = {}, ...columns } = {}) {
  const owner = await userActor(context);
  await giveTaxDetails(context, owner.userId, status, profile);
  return { ...(await addSpot(context, { ownerId: owner.userId, ...columns })), owner };
}

/** Runs the jobs, then gives the booking's documents, oldest first. */
export async function documentsOf(context, { id }) {
  await runJobs(context);
  return context.db.select().from(documents).where(eq(documents.bookingId, id)).orderBy(documents.position);
}
