import { execFileSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { appendFile, chown, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import pg from "pg";
import { findPostgres } from "@/scripts/find-program";
import { freePorts } from "./ports";
import { startProcess, temporaryFolder } from "./processes";

/** A PostgreSQL server of one's own, to stop and start at will. With `follows`, a streaming replica of that one. */
export async function startCluster({ settings = [], follows = undefined, tlsOnly = false } = {}) {
  const [folder, port] = await Promise.all([temporaryFolder(), freePorts()]);
  // PostgreSQL refuses to run as root.
  const idOfNobody = (flag) => Number(execFileSync("id", [flag, "nobody"]));
  const user = process.getuid?.() === 0 ? { uid: idOfNobody("-u"), gid: idOfNobody("-g") } : {};
  if (user.uid) await chown(folder, user.uid, user.gid);
  const program = (name) => path.join(path.dirname(realpathSync(findPostgres())), name);
  const options = { cwd: folder, env: { LC_ALL: "C" }, ...user };
  const [maker, ...setup] = follows
    ? ["pg_basebackup", "-d", follows.url, "--write-recovery-conf", "--checkpoint=fast"]
    : ["initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8"];
  execFileSync(program(maker), ["-D", folder, "--no-sync", ...setup], options);
  if (tlsOnly) {
    const selfSigned =
      "req -x509 -newkey rsa:2048 -nodes -subj /CN=database -keyout server.key -out server.crt";
    execFileSync("openssl", selfSigned.split(" "), { ...options, env: process.env, stdio: "ignore" });
    await appendFile(path.join(folder, "postgresql.conf"), "ssl = on\n");
    await writeFile(path.join(folder, "pg_hba.conf"), "hostssl all all 127.0.0.1/32 trust\n");
  }

  const url = `postgres://postgres@127.0.0.1:${port}/postgres`;
  const all = ["listen_addresses=127.0.0.1", "unix_socket_directories=", `port=${port}`, ...settings];
  let server: ReturnType<typeof startProcess>;
  async function start() {
    server = startProcess(program("postgres"), ["-D", folder, ...all.flatMap((one) => ["-c", one])], options);
    await server.until(() => /ready to accept (read.only )?connections/.test(server.output.stderr));
  }
  /** Without a checkpoint, so the next start has to recover. */
  const crash = () => server.stop("SIGQUIT");
  async function promote() {
    const client = new pg.Client(url);
    await client.connect();
    await client.query("select pg_promote()").finally(() => client.end());
  }
  await start();
  return {
    url,
    certificate: path.join(folder, "server.crt"),
    start,
    crash,
    promote,
    remove: () => crash().then(() => rm(folder, { recursive: true, force: true })),
  };
}

/** The address of one database on several servers, as libpq writes it. */
export const onHosts = (url, servers) =>
  url.replace(new URL(url).host, servers.map((server) => new URL(server.url).host).join());
