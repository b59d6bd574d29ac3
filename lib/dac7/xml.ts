import xmlbuilder from "xmlbuilder";
import { type Address, formatAddress } from "@/lib/core/company";
import { currency } from "@/lib/core/money";

/** New sellers, corrections, or nothing to report. */
export type MessageType = "DPI401" | "DPI402" | "DPI403";

export const docTypes = { resent: "OECD0", added: "OECD1", changed: "OECD2", withdrawn: "OECD3" } as const;
export type DocType = (typeof docTypes)[keyof typeof docTypes];

export interface Property {
  address: Address;
  landRegisterNumber?: string;
  /** These three by quarter, and money in whole euros. */
  consideration: number[];
  fees: number[];
  stays: number[];
  daysLet: number;
}

interface Party {
  name: string;
  country: string;
  address?: Address;
  vatNumber?: string;
}

export interface Entity extends Party {
  enterpriseNumber?: string;
}

export interface Person extends Party {
  firstName?: string;
  birthDate: string;
  tax?: { number: string; country: string };
}

export interface Account {
  type: string;
  number: string;
}

export interface DocSpec {
  type: DocType;
  id: string;
  corrects?: string;
}

/** Stands where the schema demands a text that nobody has given. */
export const unknown = "Unknown";

/** The OECD's mark for a name that is not split in two. */
const noFirstName = "NFN";

/** One line that XML can hold, within the schema's length. Nothing, if no text is left. */
export function fitLine(text: string | null | undefined, maxLength = 200): string | undefined {
  const line = text?.replace(/[\s\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}\p{Bidi_Control}]+/gu, " ").trim();
  // The cut may fall inside a character of two halves.
  return line?.slice(0, maxLength).replace(/\p{Cs}$/u, "") || undefined;
}

type Tree = Record<string, unknown>;

/** Elements at their depth in the file. One whose value is undefined is left out. */
const write = (tree: Tree, depth: number) =>
  `${xmlbuilder.begin().ele(tree).end({ pretty: true, offset: depth }).trimEnd()}\n`;

function addressTree(country: string, address: Address | undefined, type?: string): Tree {
  const city = fitLine(address?.city);
  return {
    "@legalAddressType": type,
    "dpi:CountryCode": country,
    "dpi:AddressFree": city ? undefined : unknown,
    "dpi:AddressFix": city && {
      "dpi:Street": fitLine(address?.street),
      "dpi:PostCode": fitLine(address?.postcode),
      "dpi:City": city,
    },
  };
}

const tinTree = (number: string | undefined, country: string | undefined) =>
  fitLine(number)
    ? { "@issuedBy": country, "#text": fitLine(number) }
    : { "@unknown": true, "#text": "NOTIN" };

function entityTree(entity: Entity, platformName?: string): Tree {
  const { name, country, address, enterpriseNumber: number, vatNumber } = entity;
  return {
    "dpi:ResCountryCode": country,
    "dpi:TIN": tinTree(number, "BE"),
    "dpi:IN": number && { "@issuedBy": "BE", "@INType": "BRN", "#text": number },
    "dpi:VAT": vatNumber,
    "dpi:Name": fitLine(name) ?? unknown,
    "dpi:PlatformBusinessName": platformName,
    "dpi:Address": addressTree(country, address, "OECD304"),
  };
}

function personTree({ name, firstName, country, address, tax, vatNumber, birthDate }: Person): Tree {
  return {
    "dpi:ResCountryCode": country,
    "dpi:TIN": tinTree(tax?.number, tax?.country),
    "dpi:VAT": vatNumber,
    "dpi:Name": {
      "dpi:FirstName": fitLine(firstName) ?? noFirstName,
      "dpi:LastName": fitLine(name) ?? unknown,
    },
    "dpi:Address": addressTree(country, address, "OECD301"),
    "dpi:BirthInfo": { "dpi:BirthDate": birthDate },
  };
}

const byQuarter = (name: string, values: unknown[]) =>
  Object.fromEntries(values.map((value, index) => [`dpi:${name}Q${index + 1}`, value]));

const euros = (amount: number) => ({ "@currCode": currency, "#text": amount });

const propertyTree = (property: Property): Tree => ({
  "dpi:Address": addressTree(property.address.country, property.address),
  "dpi:LandRegistrationNumber": fitLine(property.landRegisterNumber),
  "dpi:Consideration": byQuarter("Cons", property.consideration.map(euros)),
  "dpi:NumberOfActivities": byQuarter("Numb", property.stays),
  "dpi:Fees": byQuarter("Fees", property.fees.map(euros)),
  "dpi:Taxes": byQuarter("Tax", [0, 0, 0, 0].map(euros)),
  "dpi:PropertyType": "DPI909",
  // The schema counts from one.
  "dpi:RentedDays": property.daysLet || undefined,
});

/** All that is said of an owner. A correction is due when this text differs from the one that was filed. */
export function sellerBody(party: Person | Entity, account: Account | undefined, properties: Property[]) {
  const [kind, identity] =
    "birthDate" in party
      ? ["dpi:IndividualSeller", { "dpi:IndSellerID": personTree(party) }]
      : ["dpi:EntitySeller", { "dpi:EntSellerID": entityTree(party) }];
  const paidTo = account && {
    "dpi:Identifier": { "@AccountNumberType": account.type, "#text": fitLine(account.number) },
  };
  const listings = { "dpi:ImmovableProperty": { "dpi:PropertyListing": properties.map(propertyTree) } };
  return (
    write(
      { "dpi:Identity": { [kind]: { "dpi:Standard": { ...identity, "dpi:FinancialIdentifier": paidTo } } } },
      3,
    ) + write({ "dpi:RelevantActivities": listings }, 3)
  );
}

export const operatorBody = (operator: Entity) =>
  Object.entries({ ...entityTree(operator, "Oprit"), "dpi:Nexus": "RPONEX1", "dpi:AssumedReporting": false })
    .map(([name, value]) => (value === undefined ? "" : write({ [name]: value }, 3)))
    .join("");

function record(name: string, body: string, { type, id, corrects }: DocSpec): string {
  const spec = { "stf:DocTypeIndic": type, "stf:DocRefId": id, "stf:CorrDocRefId": corrects };
  return `    <dpi:${name}>\n${body}${write({ "dpi:DocSpec": spec }, 3)}    </dpi:${name}>\n`;
}

export const writeSeller = (body: string, spec: DocSpec) => record("ReportableSeller", body, spec);

interface Head {
  id: string;
  year: number;
  type: MessageType;
  writtenAt: Date;
  sender?: string;
  warning?: string;
}

export function writeHead(head: Head, operator: string, spec: DocSpec): string {
  const messageSpec = {
    "dpi:SendingEntityIN": head.sender,
    "dpi:TransmittingCountry": "BE",
    "dpi:ReceivingCountry": "BE",
    "dpi:MessageType": "DPI",
    "dpi:Warning": head.warning,
    "dpi:MessageRefId": head.id,
    "dpi:MessageTypeIndic": head.type,
    "dpi:ReportingPeriod": `${head.year}-12-31`,
    "dpi:Timestamp": head.writtenAt.toISOString(),
  };
  return [
    '<?xml version="1.0" encoding="UTF-8"?>\n',
    '<dpi:DPI_OECD xmlns:dpi="urn:oecd:ties:dpi:v1" xmlns:stf="urn:oecd:ties:dpistf:v1" version="1.0">\n',
    write({ "dpi:MessageSpec": messageSpec }, 1),
    "  <dpi:DPIBody>\n",
    record("PlatformOperator", operator, spec),
  ].join("");
}

export const messageEnd = "  </dpi:DPIBody>\n</dpi:DPI_OECD>\n";

// The rest reads back what the functions above wrote, and no other XML: a file's fingerprint is checked first.

/** Takes back what saving a file does to it, and XML ignores: a byte order mark, CRLF, and how its last line ends. */
export async function* asWritten(text: AsyncIterable<string>): AsyncGenerator<string> {
  let space = "";
  for await (const chunk of text) {
    const piece = space + chunk.replace(/[\r\uFEFF]/g, "");
    const kept = piece.trimEnd();
    space = piece.slice(kept.length);
    yield kept;
  }
  yield "\n";
}

/** Cuts a file into the parts that it was written in. */
export async function* splitParts(text: AsyncIterable<string>): AsyncGenerator<string> {
  let rest = "";
  for await (const chunk of text) {
    const parts = (rest + chunk).split(/(?<=<\/dpi:(?:PlatformOperator|ReportableSeller)>\n)/);
    rest = parts.pop() ?? "";
    yield* parts;
  }
  yield rest;
}

const within = (xml: string, name: string) =>
  [...xml.matchAll(new RegExp(`<(\\w+:${name})(?: [^>]*)?>(.*?)</\\1>`, "gs"))].map(
    (match) => match[2] ?? "",
  );

const textIn = (xml: string, name: string) =>
  within(xml, name)[0]?.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");

export function readHead(xml: string): Head {
  return {
    id: textIn(xml, "MessageRefId") ?? "",
    year: Number(textIn(xml, "ReportingPeriod")?.slice(0, 4)),
    type: textIn(xml, "MessageTypeIndic") as MessageType,
    writtenAt: new Date(textIn(xml, "Timestamp") ?? ""),
  };
}

/** The operator's record in a head, or an owner's. The end of a file has none. */
export function readRecord(xml: string): (DocSpec & { body: string }) | undefined {
  const body = /<dpi:(?:PlatformOperator|ReportableSeller)>\n(.*\n) *<dpi:DocSpec>/s.exec(xml)?.[1];
  const id = textIn(xml, "DocRefId");
  return body && id ? { body, id, type: textIn(xml, "DocTypeIndic") as DocType } : undefined;
}

const readAddress = (xml: string): Address => ({
  street: textIn(xml, "Street") ?? "",
  postcode: textIn(xml, "PostCode") ?? "",
  city: textIn(xml, "City") ?? "",
  country: textIn(xml, "CountryCode") ?? "",
});

/** An owner's record, without her tax number and birth date. */
export function readSeller(body: string) {
  const [identity = ""] = within(body, "Identity");
  const names = [textIn(identity, "FirstName"), textIn(identity, "LastName") ?? textIn(identity, "Name")];
  const address = readAddress(identity);
  const type = /AccountNumberType="(\w+)"/.exec(identity)?.[1];
  return {
    name: names.filter((name) => name && name !== noFirstName).join(" "),
    address: address.city ? formatAddress(address) : undefined,
    account: type ? { type, number: textIn(identity, "Identifier") ?? "" } : undefined,
    properties: within(body, "PropertyListing").map(
      (xml): Property => ({
        address: readAddress(xml),
        landRegisterNumber: textIn(xml, "LandRegistrationNumber"),
        consideration: within(xml, "ConsQ\\d").map(Number),
        fees: within(xml, "FeesQ\\d").map(Number),
        stays: within(xml, "NumbQ\\d").map(Number),
        daysLet: Number(textIn(xml, "RentedDays") ?? 0),
      }),
    ),
  };
}
