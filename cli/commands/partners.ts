import { createInterface } from "node:readline";
import { type Command, Option } from "commander";
import type { AppContext } from "@/lib/app-context";
import { type Cents, formatMoney } from "@/lib/core/money";
import { checkPartner, testPlace } from "@/lib/partners/check-partner";
import { addPartner, findPartner, listPartners, removePartner } from "@/lib/partners/manage-partners";
import { readMappingFile, readOperatorFile } from "@/lib/partners/operator-files";
import { photoHostsOf } from "@/lib/partners/photos";
import type { PartnerSpot } from "@/lib/partners/read-spots";
import { plainLine } from "@/lib/partners/read-spots";
import { beginSignIn, disconnectPartner } from "@/lib/partners/sign-in";
import type { Partner } from "@/lib/partners/tables";
import { needsSignIn, readCredentials } from "@/lib/partners/tokens";
import { OperatorError } from "@/lib/platform/operator-error";
import { type GlobalOptions, withContext } from "../with-context";

interface AddOptions extends GlobalOptions {
  mapping?: string;
  legacy?: boolean;
}

interface ConnectOptions extends GlobalOptions {
  status?: boolean;
  disconnect?: boolean;
  clientId?: string;
  clientSecretFile?: string;
}

export function addPartnersCommand(program: Command): void {
  const partners = program
    .command("partners")
    .description("other parking sites, whose MCP servers we search");
  partners
    .command("add")
    .description("add a partner and run a test search")
    .argument("<name>", "as drivers and owners will read it")
    .argument("<url>", "its MCP server, or the address of another Oprit")
    .option("--mapping <file>", "its tools, fields, links and photo hosts as JSON, unless it is an Oprit")
    .option("--legacy", "speak only the 2025 protocol, to a server that fails when asked about 2026")
    .action(add);
  partners.command("list").description("list the partners").action(list);
  partners
    .command("remove")
    .description("remove a partner and forget its tokens")
    .argument("<name>")
    .action((name: string, options: GlobalOptions) =>
      withContext(options, async (context) => {
        await removePartner(context, name);
        console.log(`Removed ${name}.`);
      }),
    );
  partners
    .command("connect")
    .description("sign in to a partner that asks for OAuth")
    .argument("<name>")
    .addOption(new Option("--status", "only run a test search").conflicts("disconnect"))
    .option("--disconnect", "forget its tokens")
    .option("--client-id <id>", "a client that the partner registered for you")
    .option("--client-secret-file <file>", "holds that client's secret")
    .action((name: string, options: ConnectOptions) =>
      withContext(options, async (context) => {
        if (options.disconnect) {
          const hadTokens = await disconnectPartner(context, name);
          return console.log(hadTokens ? `Forgot the tokens of ${name}.` : `${name} was not signed in.`);
        }
        if (!options.status) await signIn(context, name, options);
        console.log(await testSearch(context, name));
      }),
    );
}

async function add(name: string, url: string, options: AddOptions): Promise<void> {
  const mapping = options.mapping === undefined ? undefined : await readMappingFile(options.mapping);
  await withContext(options, async (context) => {
    const partner = await addPartner(context, { name, url, mapping, legacy: options.legacy });
    console.log(`Added ${partner.name} at ${partner.url}`);
    // A partner that is down for now, or that wants a sign-in first, is still added.
    await testSearch(context, name).then(console.log, (error) => {
      console.error(error.message);
      if (!needsSignIn(error))
        console.error(`It stays added. Test it again: oprit partners connect "${partner.name}" --status`);
    });
  });
}

function list(options: GlobalOptions): Promise<void> {
  return withContext(options, async (context) => {
    const partners = await listPartners(context);
    if (partners.length === 0) console.error("There are no partners. Add one: oprit partners add NAME URL");
    for (const partner of partners) {
      const { name, url, mapping } = partner;
      const photos = `photos: ${photoHostsOf(partner).join(" ") || "none"}`;
      console.log(
        [name, url, mapping ? "mapped" : "Oprit", await accessTo(context, partner), photos].join("\t"),
      );
    }
  });
}

async function accessTo(context: AppContext, partner: Partner): Promise<string> {
  if (partner.challenge) return "asks for a sign-in";
  return (await readCredentials(context, partner.id))?.tokens ? "signed in" : "not signed in";
}

async function testSearch(context: AppContext, name: string): Promise<string> {
  const { spots, droppedRows } = await checkPartner(context, name).catch(
    failure(`The test search at ${name}`),
  );
  const dropped =
    droppedRows > 0 ? ` Rows dropped: ${droppedRows}. Check the mapping's fields and links.` : "";
  const outcome = `${name} answers. Spots in a test search for ${testPlace.name}: ${spots.length}.${dropped}`;
  return spots[0] ? `${outcome}\n${describeSpot(spots[0])}` : outcome;
}

/** Shows how the mapping was understood: a misspelt optional field, or cents read as euros, drops no row. */
function describeSpot({ name, url, address = "none", total, dayPrice, photos }: PartnerSpot): string {
  const amount = (cents?: Cents) => (cents === undefined ? "none" : formatMoney(cents, "en"));
  const read = {
    name,
    url,
    address,
    total: amount(total),
    day_price: amount(dayPrice),
    photos: photos.length,
  };
  return [
    "The first was read as:",
    ...Object.entries(read).map(([field, value]) => `  ${field}: ${value}`),
  ].join("\n");
}

async function signIn(context: AppContext, name: string, options: ConnectOptions): Promise<void> {
  const { clientId, clientSecretFile } = options;
  if (clientSecretFile && !clientId) throw new OperatorError("Give --client-id with --client-secret-file.");
  const secret = clientSecretFile && (await readOperatorFile(clientSecretFile)).trim();
  const client = clientId ? { client_id: clientId, client_secret: secret } : undefined;

  // Being turned away is how we learn where to sign in, and for which scope.
  const isTurnedAway = await checkPartner(context, name).then(() => false, needsSignIn);
  const { challenge, credentials } = await findPartner(context, name);
  if (!isTurnedAway && !challenge && !credentials && !client)
    return console.error(`${name} did not ask for a sign-in.`);

  const failed = failure(`The sign-in at ${name}`);
  const { url, finish } = await beginSignIn(context, { name, client }).catch(failed);
  console.error("Open this address and sign in:");
  console.log(url.href);
  console.error("The browser ends on a page that does not load. Paste that page's address here:");
  await finish(await readLine()).catch(failed);
  console.log(`Signed in to ${name}.`);
}

async function readLine(): Promise<string> {
  for await (const line of createInterface({ input: process.stdin })) if (line.trim()) return line.trim();
  throw new OperatorError("No address was pasted, so nothing changed.");
}

/** Names the deepest cause, which may quote the partner. */
function failure(what: string) {
  return (error: Error): never => {
    if (error instanceof OperatorError) throw error;
    let deepest = error;
    while (deepest.cause instanceof Error) deepest = deepest.cause;
    const reason = deepest.message || (deepest as NodeJS.ErrnoException).code || deepest.name;
    throw new OperatorError(`${what} failed. ${plainLine(reason, 300)}`, { cause: error });
  };
}
