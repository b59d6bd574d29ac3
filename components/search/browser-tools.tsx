"use client";

import { useLocale } from "next-intl";
import { useEffect } from "react";

/** Offers searching and quoting to an agent in the browser. A browser without WebMCP loads nothing for it. */
export function BrowserTools({ spotId }: { spotId?: string }) {
  const language = useLocale();
  useEffect(() => {
    if (!document.modelContext) return;
    const leaving = new AbortController();
    import("./register-tools")
      .then(({ registerTools }) => registerTools({ language, spotId }, leaving.signal))
      // Without a connection there are no tools, and the page works as it does for a person.
      .catch(() => {});
    return () => leaving.abort();
  }, [language, spotId]);
  return null;
}
