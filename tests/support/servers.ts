import { readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { packageFile } from "@/lib/platform/package-files";
import { findPostgres, findProgram } from "@/scripts/find-program";
import { startCluster } from "./cluster";
import { freePorts } from "./ports";
import { answers, startProcess, temporaryFolder } from "./processes";

/** The real servers and programs that some suites need, and where each is on this machine, if it is. */
export const servers = {
  PostgreSQL: process.env.TEST_DATABASE_URL ?? findPostgres(),
  Meilisearch: findProgram(["meilisearch"]),
  Mailpit: findProgram(["mailpit"]),
  SeaweedFS: findProgram(["weed"]),
  nginx: findProgram(["nginx"], ["/usr/sbin"]),
  PgBouncer: findProgram(["pgbouncer"], ["/usr/sbin"]),
  pdftotext: findProgram(["pdftotext"]),
};

async function startServer(folder, command, args, isReady) {
  const server = startProcess(command, args, { cwd: folder });
  await server.until(() => isReady(server.output));
  return async (signal = "SIGKILL") => {
    await server.stop(signal);
    await rm(folder, { recursive: true, force: true });
  };
}

export async function startPostgres() {
  const cluster = await startCluster({ settings: ["fsync=off", "max_connections=300"] });
  return { url: cluster.url, stop: cluster.remove };
}

/** Pass the `port` of a stopped server to bring an empty one back at the same address. */
export async function startMeilisearch({ port = undefined } = {}) {
  const address = `127.0.0.1:${port ?? (await freePorts())}`;
  const [url, key] = [`http://${address}`, "a-master-key-for-tests"];
  const stop = await startServer(
    await temporaryFolder(),
    servers.Meilisearch,
    ["--http-addr", address, "--master-key", key, "--no-analytics", "--log-level", "WARN"],
    () => answers(`${url}/health`),
  );
  return { url, key, port: Number(new URL(url).port), settings: { MEILI_URL: url, MEILI_KEY: key }, stop };
}

/** `url` serves Mailpit's API, such as `/api/v1/messages`. SMTP takes the port above it. */
export async function startMailpit({ port: given = undefined } = {}) {
  const [folder, port] = await Promise.all([temporaryFolder(), given ?? freePorts(2)]);
  const [url, smtpUrl] = [`http://127.0.0.1:${port}`, `smtp://127.0.0.1:${port + 1}`];
  const stop = await startServer(
    folder,
    servers.Mailpit,
    [
      ...["--listen", `127.0.0.1:${port}`, "--smtp", `127.0.0.1:${port + 1}`],
      ...["--database", path.join(folder, "mail.db"), "--disable-version-check", "--smtp-disable-rdns"],
    ],
    () => answers(`${url}/readyz`),
  );
  return { url, smtpUrl, settings: { SMTP_URL: smtpUrl }, stop };
}

/** A proxy on loopback with these `location` blocks. */
export async function startNginx(locations, atPort = undefined) {
  const port = atPort ?? (await freePorts());
  return runNginx(`access_log off; server { listen 127.0.0.1:${port}; ${locations} }`, port);
}

/** The manual's example before `upstream`, on loopback and without TLS. Its redirect is at `redirectUrl`. */
export async function startExampleNginx(upstream) {
  const port = await freePorts(2);
  const example = (await readFile(packageFile("docs/nginx.conf"), "utf8"))
    .replace("127.0.0.1:3000", new URL(upstream).host)
    .replace("listen 443 ssl", `listen 127.0.0.1:${port}`)
    .replace("listen 80", `listen 127.0.0.1:${port + 1}`)
    .replace(/ssl_certificate.*/g, "")
    .replaceAll("/var/log/nginx/", "");
  // What a distribution sets for every site, and the example must override.
  const proxy = await runNginx(`access_log all.log; error_log all.log info; ${example}`, port);
  return { ...proxy, redirectUrl: `http://127.0.0.1:${port + 1}` };
}

async function runNginx(sites, port) {
  const folder = await temporaryFolder();
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  await writeFile(
    path.join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; events {}
    http { ${scratch.join(" ")} ${sites} }`,
  );
  const url = `http://127.0.0.1:${port}`;
  const stop = await startServer(
    folder,
    servers.nginx,
    ["-p", folder, "-c", "nginx.conf", "-e", "stderr"],
    () => answers(`${url}/api/health`),
  );
  return { url, stop, readLog: (name) => readFile(path.join(folder, name), "utf8") };
}
