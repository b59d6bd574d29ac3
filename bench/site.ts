import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { setTimeout as pause } from "node:timers/promises";
import pg from "pg";
import { startSandbox } from "@/demo/sandbox/start-sandbox";
import { randomId } from "@/lib/platform/ids-and-secrets";
import { startInstance } from "@/playwright/support/instance";
import { freePorts } from "@/tests/support/ports";
import { temporaryFolder } from "@/tests/support/processes";

/**
 * `oprit start` of a build, with a sandbox. Without a `DATABASE_URL` in `env` it gets an empty database, which it
 * migrates itself. Filled by that build's own commands, it suits any commit.
 */
export async function startSite({ executable }, { serverUrl, defer, env: given = {}, args = [] }) {
  const [dataDir, port] = await Promise.all([temporaryFolder(), freePorts()]);
  defer(() => rm(dataDir, { recursive: true, force: true }));
  const env = { ...given, DATABASE_URL: given.DATABASE_URL ?? (await emptyDatabase(serverUrl, defer)) };
  const sandbox = await startSandbox({
    port: 0,
    dataDir,
    webhookUrl: `http://127.0.0.1:${port}/api/stripe/webhook`,
  });
  defer(sandbox.close);
  const instance = startInstance({ executable, args, port, dataDir, sandbox, env });
  defer(instance.stop);
  await instance.ready();
  const { pid } = instance.child;
  return {
    ...instance,
    sandbox,
    dataDir,
    databaseUrl: env.DATABASE_URL,
    /** Of the server and the processes that it started. */
    cpuMs: () => family(pid).reduce((total, each) => total + cpuMsOf(each), 0),
    processes: () => family(pid),
  };
}

export async function emptyDatabase(serverUrl, defer) {
  return copyDatabase(serverUrl, "template0", defer);
}

export async function copyDatabase(serverUrl, template, defer) {
  const name = `oprit_site_${randomId(8).toLowerCase()}`;
  async function ask(query) {
    const server = new pg.Client(serverUrl);
    await server.connect();
    await server.query(query).finally(() => server.end());
  }
  await ask(`create database ${name} template ${template}`);
  defer(() => ask(`drop database ${name} with (force)`));
  return Object.assign(new URL(serverUrl), { pathname: name }).href;
}

/** Waits until a server has read its spots ahead, which shows as a second in which it does almost nothing. */
export async function untilIdle(site) {
  for (let before = -Infinity; site.cpuMs() - before > 50; await pause(1000)) before = site.cpuMs();
}

function family(pid) {
  const children = spawnSync("ps", ["-o", "pid=", "--ppid", String(pid)], { encoding: "utf8" }).stdout;
  return [pid, ...(children.match(/\d+/g) ?? []).flatMap((child) => family(Number(child)))];
}

/** User and system time, which Linux counts in hundredths of a second. */
export function cpuMsOf(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return 10 * (Number(fields[11]) + Number(fields[12]));
}
