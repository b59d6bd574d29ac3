import { Meilisearch } from "meilisearch";
import { mailTransport } from "@/lib/platform/mail";
import type { DoctorContext, Finding } from "./finding";
import { fault, ok, orFault, reasonOf, warning } from "./finding";

const timeout = 5000;

/** A redirect could lead to a host that the settings do not name. */
export const visit = (url: string) =>
  fetch(url, { redirect: "manual", signal: AbortSignal.timeout(timeout) });

export async function checkMeilisearch({ settings }: DoctorContext): Promise<Finding[]> {
  const { MEILI_URL: host, MEILI_KEY: apiKey } = settings;
  if (!host) return [ok("None. PostgreSQL finds what drivers type.")];
  return orFault("Check that it runs at MEILI_URL, and that MEILI_KEY may manage indexes.", async () => {
    const client = new Meilisearch({ host, apiKey, timeout, requestInit: { redirect: "manual" } });
    const [{ pkgVersion }, { indexes }] = [await client.getVersion(), await client.getStats()];
    return [ok(`Version ${pkgVersion}. Indexes: ${Object.keys(indexes).length}.`)];
  });
}

/** Only a warning, as the doctor also comes before the first start. */
export async function checkPublicUrl({ settings: { PUBLIC_URL } }: DoctorContext): Promise<Finding[]> {
  if (!PUBLIC_URL) return [];
  const fix = "Start Oprit, and check the DNS record, the certificate and the proxy.";
  try {
    const response = await visit(`${PUBLIC_URL}/api/health`);
    if (response.ok && (await response.text()).includes('"ready"')) return [ok("Oprit answers there.")];
    return [warning(`Its /api/health answers ${response.status}, and not that Oprit is ready.`, fix)];
  } catch (error) {
    return [warning(reasonOf(error as Error), fix)];
  }
}

const oftenBlockedPorts = [25, 465, 587];

/** Signs in, and sends nothing. */
export async function checkMail({ settings: { SMTP_URL } }: DoctorContext): Promise<Finding[]> {
  if (!SMTP_URL) return [];
  return mailTransport(SMTP_URL)
    .verify()
    .then(
      () => [ok("The mail server takes our connection.")],
      (error) => [fault(reasonOf(error), mailFix(error, new URL(SMTP_URL)))],
    );
}

export function mailFix({ code, message }: NodeJS.ErrnoException, url: URL): string {
  const port = Number(url.port) || (url.protocol === "smtps:" ? 465 : 587);
  if (code === "EAUTH") return "Check the user and the password in SMTP_URL, and percent-encode both.";
  if (code === "EDNS") return "Check the host's name in SMTP_URL.";
  if (/wrong version number/i.test(message)) return `Port ${port} does not start with TLS. Write smtp://.`;
  if (/greeting/i.test(message))
    return `The server takes the connection and says nothing. If port ${port} starts with TLS, write smtps://.`;
  if (/certificate/i.test(message)) return "Give the host in SMTP_URL the name that its certificate has.";
  return oftenBlockedPorts.includes(port)
    ? `Port ${port} cannot be reached. Hosts such as DigitalOcean block ports 25, 465 and 587: use smtp:// with your mail provider's port 2525 or 2587.`
    : `Port ${port} cannot be reached. Check the host and the port in SMTP_URL, and any firewall.`;
}
