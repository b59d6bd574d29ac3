import { chmod, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { freePorts } from "./ports";
import { startProcess, temporaryFolder } from "./processes";
import { servers } from "./servers";

/** In transaction mode, before the database at `databaseUrl`. Its few sessions take turns, so none stays with a client. */
export async function startPgBouncer(databaseUrl) {
  const [folder, port] = await Promise.all([temporaryFolder(), freePorts()]);
  const { hostname, port: serverPort, username, password } = new URL(databaseUrl);
  const login = `user=${username} ${password && `password=${decodeURIComponent(password)}`}`;
  const settings = [
    "[databases]",
    `* = host=${hostname} port=${serverPort || 5432} ${login}`,
    "[pgbouncer]",
    "listen_addr = 127.0.0.1",
    `listen_port = ${port}`,
    "unix_socket_dir =",
    "auth_type = any",
    "pool_mode = transaction",
    "default_pool_size = 4",
    "server_round_robin = 1",
  ];
  await writeFile(path.join(folder, "pgbouncer.ini"), settings.join("\n"));
  // It refuses to run as root.
  const user = process.getuid?.() === 0 ? ["--user", "nobody"] : [];
  await chmod(folder, 0o755);
  const pooler = startProcess(servers.PgBouncer, [...user, "pgbouncer.ini"], { cwd: folder });
  await pooler.until(() => pooler.output.stderr.includes("process up"));
  return {
    url: Object.assign(new URL(databaseUrl), { hostname: "127.0.0.1", port }).href,
    output: pooler.output,
    stop: () => pooler.stop("SIGKILL").then(() => rm(folder, { recursive: true })),
  };
}
