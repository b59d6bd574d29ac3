import { clsx } from "clsx";
import type { LegalDocument } from "@/lib/legal/legal-documents";
import { Page, PageHeading, Section } from "./page";

export function LegalPage({ title, sections, description }: LegalDocument & { description?: string }) {
  return (
    <Page width="medium">
      <PageHeading title={title} description={description} />
      {sections.map(({ heading, text, prominent }) => (
        <Section
          key={heading}
          title={heading}
          className={clsx("space-y-2", prominent && "rounded-2xl border-2 border-ink p-4 font-bold")}
        >
          <p className="leading-relaxed">{text}</p>
        </Section>
      ))}
    </Page>
  );
}
