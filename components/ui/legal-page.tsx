import type { LegalDocument } from "@/lib/legal/legal-documents";
import { Page, PageHeading, Section } from "./page";

export function LegalPage({ title, sections, description }: LegalDocument & { description?: string }) {
  return (
    <Page width="medium">
      <PageHeading title={title} description={description} />
      {sections.map(({ heading, text }) => (
        <Section key={heading} title={heading} className="space-y-2">
          <p className="leading-relaxed">{text}</p>
        </Section>
      ))}
    </Page>
  );
}
