"use client";

import { X } from "lucide-react";
import { usePathname } from "next/navigation";
import { useTranslations } from "next-intl";
import { useEffect, useSyncExternalStore } from "react";
import { Button, buttonClasses } from "./button";
import { currentTrouble, leaveIfReachable, showTrouble, watchTrouble } from "./connection";
import { Notice } from "./notice";

const dismiss = () => showTrouble(undefined);

/** Floats over the page, so that the form stays as it is and its button within reach. */
export function ConnectionNotice() {
  const t = useTranslations("ui");
  const trouble = useSyncExternalStore(watchTrouble, currentTrouble, () => undefined);
  const pathname = usePathname();
  useEffect(guardTypedText, []);
  // biome-ignore lint/correctness/useExhaustiveDependencies: The notice is about the page that she has left.
  useEffect(dismiss, [pathname]);
  if (!trouble) return null;

  return (
    <div className="fixed inset-x-3 top-3 z-50 mx-auto max-w-lg rounded-xl bg-surface shadow-float">
      <Notice tone="danger" title={t(`connection.${trouble.kind}.title`)} className="pr-12">
        <p>{trouble.kind === "refused" ? trouble.detail : t(`connection.${trouble.kind}.text`)}</p>
        {trouble.kind === "outdated" && (
          <a
            href={location.href}
            target="_blank"
            rel="noopener"
            className={buttonClasses({ variant: "secondary", size: "small" })}
          >
            {t("connection.outdated.open")}
          </a>
        )}
        {trouble.kind === "unreachable" && trouble.leaveAnyway && (
          <Button variant="secondary" size="small" onClick={trouble.leaveAnyway}>
            {t("connection.unreachable.leave")}
          </Button>
        )}
      </Notice>
      <button
        type="button"
        aria-label={t("close")}
        onClick={dismiss}
        className="absolute top-1 right-1 grid size-11 place-items-center"
      >
        <X className="size-5" />
      </button>
    </div>
  );
}

/** While the page holds something that she typed or chose, a link is followed only if the server answers. */
function guardTypedText(): () => void {
  let edited: Element | undefined;
  let isFollowing = false;

  function note({ target }: Event) {
    edited = (target as Element).closest("form") ?? edited;
  }

  function hold(event: MouseEvent) {
    const link = (event.target as Element).closest("a");
    if (!link || isFollowing || !edited?.isConnected || !replacesPage(link, event)) return;
    event.preventDefault();
    event.stopPropagation();
    const follow = () => {
      isFollowing = true;
      link.click();
      isFollowing = false;
    };
    // She may insist: the link can lead to a pass that is saved on her phone.
    void leaveIfReachable(follow, { mayInsist: true });
  }

  const stop = new AbortController();
  addEventListener("input", note, { capture: true, signal: stop.signal });
  addEventListener("click", hold, { capture: true, signal: stop.signal });
  return () => stop.abort();
}

function replacesPage(link: HTMLAnchorElement, { ctrlKey, metaKey, shiftKey, altKey }: MouseEvent): boolean {
  if (ctrlKey || metaKey || shiftKey || altKey || link.target || link.hasAttribute("download")) return false;
  const isWithinPage = link.hash && link.pathname === location.pathname && link.search === location.search;
  return link.origin === location.origin && !isWithinPage;
}
