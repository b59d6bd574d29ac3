import { Meilisearch } from "meilisearch";
import { createPhotoStore } from "@/lib/photos/photo-store";
import { randomId } from "@/lib/platform/random-id";
import { type DoctorContext, type Finding, fault, ok, orFault, reasonOf, warning } from "./finding";

const timeout = 5000;

/** A redirect could lead to a host that the settings do not name. */
const visit = (url: string) => fetch(url, { redirect: "manual", signal: AbortSignal.timeout(timeout) });

export async function checkMeilisearch({ settings }: DoctorContext): Promise<Finding[]> {
  const { MEILI_URL: host, MEILI_KEY: apiKey } = settings;
  if (!host) return [ok("None. PostgreSQL finds what drivers type.")];
  return orFault("Check that it runs at MEILI_URL, and that MEILI_KEY may manage indexes.", async () => {
    const client = new Meilisearch({ host, apiKey, timeout, requestInit: { redirect: "manual" } });
    const [{ pkgVersion }, { indexes }] = [await client.getVersion(), await client.getStats()];
    return [ok(`Version ${pkgVersion}. Indexes: ${Object.keys(indexes).length}.`)];
  });
}

/** Stores a small file, reads it back and removes it. */
export function checkPhotos({ settings }: DoctorContext, isProduction: boolean): Promise<Finding[]> {
  const { S3_BUCKET, PHOTO_CDN_URL, dataDir } = settings;
  const fix = S3_BUCKET
    ? "Check S3_*: the bucket must exist, and the key may put, get, list and delete."
    : `Let this user write to ${dataDir}.`;
  return orFault(fix, async () => {
    const store = createPhotoStore(settings);
    const name = `doctor-${randomId(8)}/320.webp`;
    await store.put(name, Buffer.from(name));
    try {
      if (!(await store.get(name)) || !(await store.list(name)).includes(name))
        return [fault("A stored file did not come back.", fix)];
      const cdn = PHOTO_CDN_URL ? await checkCdn(`${PHOTO_CDN_URL}/${name}`) : [];
      if (S3_BUCKET) return [ok("The bucket stores, lists and deletes."), ...cdn];
      const text = `On this machine, in ${dataDir}.`;
      return [
        isProduction ? warning(text, "Keep that directory, or set S3_* for several machines.") : ok(text),
        ...cdn,
      ];
    } finally {
      await store.delete(name);
    }
  });
}

function checkCdn(url: string): Promise<Finding[]> {
  const fix = "PHOTO_CDN_URL must serve the bucket, or PUBLIC_URL/photos of a running server.";
  return orFault(fix, async () => {
    const { status } = await visit(url);
    return [status === 200 ? ok("The CDN serves a new file.") : fault(`The CDN answers ${status}.`, fix)];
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
