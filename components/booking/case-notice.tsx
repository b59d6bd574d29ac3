import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import type { CaseNotice as Words } from "@/lib/bookings/cases/read-cases";

export function CaseNotice({ title, paragraphs, children }: Words & { children?: ReactNode }) {
  return (
    <Notice title={title}>
      {paragraphs.map((paragraph) => (
        <p key={paragraph} className="whitespace-pre-line wrap-anywhere">
          {paragraph}
        </p>
      ))}
      {children}
    </Notice>
  );
}
