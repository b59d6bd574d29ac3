import type { Language } from "@/lib/core/language";

// The bundler finds a worker and its scope only when both are spelled out in the call.
const register: Record<Language, () => Promise<ServiceWorkerRegistration>> = {
  nl: () =>
    navigator.serviceWorker.register(new URL("./pass-worker.ts", import.meta.url), {
      scope: "/nl/bookings/",
    }),
  fr: () =>
    navigator.serviceWorker.register(new URL("./pass-worker.ts", import.meta.url), {
      scope: "/fr/bookings/",
    }),
  de: () =>
    navigator.serviceWorker.register(new URL("./pass-worker.ts", import.meta.url), {
      scope: "/de/bookings/",
    }),
  en: () =>
    navigator.serviceWorker.register(new URL("./pass-worker.ts", import.meta.url), {
      scope: "/en/bookings/",
    }),
};

/** Resolves once the worker answers for the passes in this language. */
export async function startWorker(language: Language): Promise<void> {
  const { active, waiting, installing } = await register[language]();
  const worker = active ?? waiting ?? installing;
  while (worker?.state !== "activated") {
    await new Promise((changed) => worker?.addEventListener("statechange", changed, { once: true }));
  }
}
