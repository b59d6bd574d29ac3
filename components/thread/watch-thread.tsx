"use client";

import { useRouter } from "next/navigation";
import { useEffect } from "react";

const intervalMs = 5000;

/** Renders the page anew once the thread is no longer at this version. What she is typing stays. */
export function WatchThread({ path, version }: { path: string; version: string }) {
  const router = useRouter();
  useEffect(() => {
    const watching = new AbortController();
    const { signal } = watching;
    async function check() {
      if (document.hidden || !navigator.onLine) return;
      const response = await fetch(path, { signal });
      if (response.ok && (await response.json()).version !== version) router.refresh();
      if (response.status === 403 || response.status === 404) clearInterval(timer);
    }
    // Without a signal there is simply no news.
    const tryToCheck = () => void check().catch(() => {});
    const timer = setInterval(tryToCheck, intervalMs);
    document.addEventListener("visibilitychange", tryToCheck, { signal });
    return () => {
      clearInterval(timer);
      watching.abort();
    };
  }, [router, path, version]);
  return null;
}
