import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { ensureUser } from "@/lib/auth/users";
import { findListings } from "@/lib/listings/stored-listings";
import { exportListings } from "@/lib/owners/spreadsheet/export-listings";
import { importListings } from "@/lib/owners/spreadsheet/import-listings";
import { confirmUpload, uploadListings, viewUpload } from "@/lib/owners/spreadsheet/upload-listings";

export const operator = { kind: "operator" };

const garage = {
  reference: "G-1",
  name: "Garage près du Midi",
  street: "Rue de Mérode",
  postcode: "1060",
  city: "Saint-Gilles",
  latitude: "50.83412",
  longitude: "4.33871",
  day_price: "12,50",
};

/** A semicolon file with one row for each set of overrides. The first decides the columns. */
export function sheet(...overrides) {
  const rows = overrides.map((row) => ({ ...garage, ...row }));
  const columns = Object.keys(rows[0]);
  return [columns, ...rows.map((row) => columns.map((name) => row[name]))]
    .map((cells) => cells.join(";"))
    .join("\n");
}

export const bytesOf = async (pieces) => buffer(Readable.from(await pieces));

/** An owner whom no other test shares. */
export function newOwner(context) {
  const owner = `${randomUUID()}@example.com`;
  return {
    email: owner,
    import: (content, options = {}) =>
      importListings(context, { actor: operator, owner, file: [Buffer.from(content)], ...options }),
    async export(format = "plain") {
      const bytes = await bytesOf(exportListings(context, { actor: operator, owner, format }));
      return format === "xlsx" ? bytes : bytes.toString();
    },
    spot: async (reference = "G-1") =>
      (await findListings(context.db, await ensureUser(context, owner), [reference]))[0],
  };
}

/** An upload on the website, with its preview. `confirm` gives the outcome. */
export async function upload(context, actor, content, options = {}) {
  const id = await uploadListings(context, { actor, file: [Buffer.from(content)], ...options });
  const report = async () => (await viewUpload(context, { actor, id })).report;
  return {
    id,
    report: await report(),
    confirm: (choices = {}) => confirmUpload(context, { actor, id, language: "en", ...choices }).then(report),
  };
}

/** A row for `sheet` that has only an address, in the street of `listerstraat`. */
export const unpinned = {
  street: "Listerstraat",
  house_number: "1",
  postcode: "3990",
  city: "Peer",
  latitude: "",
  longitude: "",
};

/** For `bestFile`: the numbers 1 to 4, 222 m apart. */
export const listerstraat = ["51.131", "51.133", "51.135", "51.137"].map((latitude) => ({
  id: "lister",
  nl: "Listerstraat",
  town: "Peer",
  postcode: "3990",
  at: `${latitude}2,5.4512`,
}));
