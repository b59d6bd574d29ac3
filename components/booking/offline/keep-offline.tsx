"use client";

import { type ReactNode, useEffect, useState } from "react";
import { copyPage, filesOfPage, linkToPage } from "./copy-page";
import { saveFiles, savePass } from "./saved-passes";
import { startWorker } from "./start-worker";

interface KeepOfflineProps {
  pass: string;
  renderedAt: number;
  /** Names the booking among others. */
  label: string;
  startsAt: number;
  /** Until when the pass is of use at the gate. Absent once it is not. */
  accessUntil?: number;
  showsCode: boolean;
  /** Shown once the copy is saved. */
  children: ReactNode;
}

/** Saves the pass on this device each time that it is shown. */
export function KeepOffline(props: KeepOfflineProps) {
  const { pass, renderedAt, label, startsAt, accessUntil, showsCode, children } = props;
  const [savedAt, setSavedAt] = useState<number>();

  useEffect(() => {
    async function save() {
      const needed = accessUntil
        ? { from: startsAt, until: accessUntil, link: linkToPage(label) }
        : undefined;
      await Promise.all([
        savePass(pass, { ...copyPage(showsCode ? accessUntil : undefined), renderedAt, needed }),
        filesOfPage().then(saveFiles),
        startWorker(),
      ]);
      setSavedAt(renderedAt);
    }
    // A browser that refuses storage, as in a private window, is just not told that the pass is saved.
    save().catch(() => setSavedAt(undefined));
  }, [pass, renderedAt, label, startsAt, accessUntil, showsCode]);

  return <div data-online-only>{savedAt === renderedAt && children}</div>;
}
