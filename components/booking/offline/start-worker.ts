/** Resolves once the worker answers for passes in every language, and for links that name none. */
export async function startWorker(): Promise<void> {
  // The bundler finds a worker and its scope only when both are spelled out in the call.
  const registrations = await Promise.all([
    navigator.serviceWorker.register(new URL("./pass-worker.ts", import.meta.url), { scope: "/bookings" }),
    navigator.serviceWorker.register(new URL("./pass-worker.ts", import.meta.url), { scope: "/nl/bookings" }),
    navigator.serviceWorker.register(new URL("./pass-worker.ts", import.meta.url), { scope: "/fr/bookings" }),
    navigator.serviceWorker.register(new URL("./pass-worker.ts", import.meta.url), { scope: "/de/bookings" }),
    navigator.serviceWorker.register(new URL("./pass-worker.ts", import.meta.url), { scope: "/en/bookings" }),
  ]);
  for (const { active, waiting, installing } of registrations) {
    const worker = active ?? waiting ?? installing;
    while (worker?.state !== "activated") {
      await new Promise((changed) => worker?.addEventListener("statechange", changed, { once: true }));
    }
  }
}
