"use client";

import { Printer } from "lucide-react";
import { Button } from "@/components/ui/button";

/** Without JavaScript the browser's own menu prints the same page. */
export function PrintButton({ label }: { label: string }) {
  return (
    <Button
      variant="secondary"
      onClick={() => window.print()}
      className="w-full noscript:hidden print:hidden"
    >
      <Printer />
      {label}
    </Button>
  );
}
