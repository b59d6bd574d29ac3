"use client";

import { useLocale } from "next-intl";
import { type ReactNode, useEffect, useState } from "react";
import { copyPage, filesOfPage } from "./copy-page";
import { saveFiles, savePass } from "./saved-passes";
import { startWorker } from "./start-worker";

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
        startWorker(language),
      ]);
      setSavedAt(renderedAt);
    }
    // A browser that refuses storage, as in a private window, is just not told that the pass is saved.
    save().catch(() => setSavedAt(undefined));
  }, [pass, renderedAt, codeUntil, language]);

  return <div data-online-only>{savedAt === renderedAt && children}</div>;
}
