"use client";

import { useLocale } from "next-intl";
import { type ReactNode, useEffect, useState } from "react";
import type { Language } from "@/lib/core/language";
import { copyPage, filesOfPage } from "./copy-page";
import { saveFiles, savePass } from "./saved-passes";

// The bundler finds a worker and its scope only when both are spelled out in the call.
const startWorker: Record<Language, () => Promise<unknown>> = {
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

interface KeepOfflineProps {
  pass: string;
  renderedAt: number;
  /** Set while the page shows the access code. */
  codeUntil?: number;
  /** Shown once the copy is saved. */
  children: ReactNode;
}

/** Saves the pass on this device each time that it is shown. */
export function KeepOffline({ pass, renderedAt, codeUntil, children }: KeepOfflineProps) {
  const language = useLocale();
  const [savedAt, setSavedAt] = useState<number>();

  useEffect(() => {
    async function save() {
      await Promise.all([
        savePass(pass, { ...copyPage(codeUntil), renderedAt }),
        filesOfPage().then(saveFiles),
        startWorker[language](),
      ]);
      setSavedAt(renderedAt);
    }
    // A browser that refuses storage, as in a private window, is just not told that the pass is saved.
    save().catch(() => setSavedAt(undefined));
  }, [pass, renderedAt, codeUntil, language]);

  return <div data-online-only>{savedAt === renderedAt && children}</div>;
}
