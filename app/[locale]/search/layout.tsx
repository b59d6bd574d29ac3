import type { ReactNode } from "react";
import { BrowserTools } from "@/components/search/browser-tools";

export default function SearchLayout({ children }: { children: ReactNode }) {
  return (
    <>
      {children}
      <BrowserTools />
    </>
  );
}
