import type { ComponentProps, MouseEvent } from "react";
import { useView } from "./view-context";

/** A sandboxed frame cannot open a page, so the host is asked to. Without that service it is a plain link. */
export function HostLink({ href, ...props }: ComponentProps<"a"> & { href: string }) {
  const { capabilities, openLink } = useView();
  function open(event: MouseEvent) {
    if (!capabilities.openLinks) return;
    event.preventDefault();
    openLink(href);
  }
  return <a {...props} href={href} target="_blank" rel="noreferrer" onClick={open} />;
}
