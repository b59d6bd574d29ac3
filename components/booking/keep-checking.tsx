"use client";

import { useRouter } from "next/navigation";
import { useEffect } from "react";

const intervalMs = 5000;

/** Renders the page anew until what it waits for has happened. */
export function KeepChecking() {
  const router = useRouter();
  useEffect(() => {
    const timer = setInterval(() => document.hidden || router.refresh(), intervalMs);
    return () => clearInterval(timer);
  }, [router]);
  return null;
}
