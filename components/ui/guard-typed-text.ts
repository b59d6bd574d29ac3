import { leaveIfReachable } from "./connection";

/** While the page holds something that she typed or chose, a link is followed only if the server answers. */
export function guardTypedText(): () => void {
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
