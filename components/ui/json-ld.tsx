"use client";

import { useServerInsertedHTML } from "next/navigation";
import { useRef } from "react";

/** schema.org data in the head of the served HTML, where React itself would not move a script. */
export function JsonLd({ data }: { data: object }) {
  const isWritten = useRef(false);
  useServerInsertedHTML(() => {
    // Next asks again for each part of the page that it sends.
    if (isWritten.current) return null;
    isWritten.current = true;
    // Without "<", no text of a user can end the script.
    const json = JSON.stringify({ "@context": "https://schema.org", ...data }).replaceAll("<", "\\u003c");
    return <script type="application/ld+json">{json}</script>;
  });
  return null;
}
