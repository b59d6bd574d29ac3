import { json } from "node:stream/consumers";
import { inspect } from "node:util";
import { listen } from "@/cli/server/listen";
import { callPartner } from "@/lib/partners/call-partner";
import { addPartner } from "@/lib/partners/manage-partners";
import { beginSignIn } from "@/lib/partners/sign-in";
import { needsSignIn } from "@/lib/partners/tokens";
import { randomId } from "@/lib/platform/ids-and-secrets";
import { packageFile } from "@/lib/platform/package-files";
import { freePorts } from "../support/ports";

const call = { tool: "test-tool", arguments: {} };
const mapping = {
  search: call,
  fields: { id: "id", name: "name", url: "url" },
  links: ["https://partner.test/{id}"],
};

/**
 * This scenario only compares the client id with its own. `auth/offline-access-scope` would fetch it from
 * that host, so everywhere else the client registers itself.
 */
const clientMetadataUrls = { "auth/basic-cimd": "https://conformance-test.local/client-metadata.json" };

/** Oprit never signs in by itself: an operator does, each time that it asks, and this one gives up after two. */
const maxSignIns = 2;

/** Gives the command that the suite runs as its client. */
export async function startClientUnderTest(context) {
  const listener = await listen({ host: "127.0.0.1", port: await freePorts() });
  listener.answerWith(async (request, response) => {
    await operate(context, await json(request)).then(
      () => response.end(),
      (error) => response.writeHead(500).end(inspect(error)),
    );
  });
  return { command: `node ${packageFile("tests/conformance/relay.mjs")} ${listener.port}` };
}

/** Adds the scenario's server as a partner, and calls it until it has answered twice. */
async function operate(context, { url, scenario, given: { client_id, client_secret } }) {
  const partner = await addPartner(context, { name: randomId(8), url, mapping });
  const client = client_id && { client_id, client_secret };
  const clientMetadataUrl = clientMetadataUrls[scenario];
  for (let signIns = 0; ; signIns++) {
    try {
      // Some scenarios change their demands after the first answer.
      await callPartner(context, partner, call);
      return await callPartner(context, partner, call);
    } catch (error) {
      if (!needsSignIn(error) || signIns === maxSignIns) throw error;
    }
    const signIn = await beginSignIn(context, { name: partner.name, client, clientMetadataUrl });
    const consent = await fetch(signIn.url, { redirect: "manual" });
    await signIn.finish(consent.headers.get("location"));
  }
}
