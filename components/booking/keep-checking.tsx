"use client";

import { useRouter } from "next/navigation";
import { useEffect } from "react";
import { isReachable } from "@/components/ui/connection";

const intervalMs = 5000;

/** Renders the page anew until what it waits for has happened. */
export function KeepChecking() {
  const router = useRouter();
  useEffect(() => {
    const timer = setInterval(async () => {
      // A refresh that fails would put the browser's error page in this one's place.
      if (!document.hidden && (await isReachable())) router.refresh();
    }, intervalMs);
    return () => clearInterval(timer);
  }, [router]);
  return null;
}
