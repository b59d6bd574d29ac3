import { rm } from "node:fs/promises";
import { eq } from "drizzle-orm";
import { startSandbox } from "@/demo/sandbox/start-sandbox";
import { createAuth } from "@/lib/auth/auth";
import { requestSignIn } from "@/lib/auth/request-sign-in";
import { signIn } from "@/lib/auth/sign-in";
import { listingDrafts } from "@/lib/owners/tables";
import { systemClock as clock } from "@/lib/platform/clock";
import { connect } from "@/lib/platform/database";
import { randomId } from "@/lib/platform/ids-and-secrets";
import { createLogger } from "@/lib/platform/log";
import { waitForMail } from "@/playwright/support/inbox";
import { startInstance } from "@/playwright/support/instance";
import { userActor } from "@/tests/support/actors";
import { startCluster } from "@/tests/support/cluster";
import { addDraft } from "@/tests/support/owner-listings";
import { freePorts } from "@/tests/support/ports";
import { temporaryFolder } from "@/tests/support/processes";

/** `oprit start` on a new PostgreSQL, with a signed-in owner who adds each photo to a new draft. */
export async function startSite(defer) {
  const [dataDir, port] = await Promise.all([temporaryFolder(), freePorts()]);
  defer(() => rm(dataDir, { recursive: true }));
  const postgres = await startCluster();
  defer(postgres.remove);
  const sandbox = await startSandbox({ port: 0, dataDir });
  defer(sandbox.close);
  const env = { DATABASE_URL: postgres.url, PUBLIC_URL: "http://localhost", APP_SECRET: randomId(40) };
  const server = startInstance({ port, dataDir, sandbox, env });
  defer(() => server.stop("SIGKILL"));
  await server.ready();

  const log = createLogger("warn");
  const { db, pool } = connect({ connectionString: postgres.url }, log);
  defer(() => pool.end());
  const settings = { ...env, mode: "production", dataDir };
  const platform = { db, pool, clock, log, settings };
  const context = { ...platform, auth: createAuth(platform) };
  const owner = await userActor(context);
  const [request, caller] = [{ email: owner.email, language: "en" }, { address: "127.0.0.1" }];
  await requestSignIn(context, request, caller);
  const [code] = /\d{6}/.exec((await waitForMail(sandbox, owner.email)).subject);
  const [cookie] = (await signIn(context, { ...request, code }, caller)).get("set-cookie").split(";");

  async function upload(body) {
    const id = await addDraft(context, owner, ["address"]);
    const headers = { cookie, origin: server.url };
    const url = `${server.url}/api/uploads/listings/${id}/photos`;
    const { status } = await fetch(url, { method: "POST", headers, body });
    await db.delete(listingDrafts).where(eq(listingDrafts.id, id));
    return status;
  }
  return { pid: server.child.pid, upload };
}
