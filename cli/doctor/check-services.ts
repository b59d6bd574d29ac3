import { Meilisearch } from "meilisearch";
import { type DoctorContext, type Finding, ok, orFault, reasonOf, warning } from "./finding";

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
