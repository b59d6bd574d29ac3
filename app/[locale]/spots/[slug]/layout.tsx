import type { ReactNode } from "react";
import { BrowserTools } from "@/components/search/browser-tools";
import { spotIdOf } from "@/lib/core/links";

export default async function SpotLayout(props: { params: Promise<{ slug: string }>; children: ReactNode }) {
  return (
    <>
      {props.children}
      <BrowserTools spotId={spotIdOf((await props.params).slug)} />
    </>
  );
}
