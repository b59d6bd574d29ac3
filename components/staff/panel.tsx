import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Section } from "@/components/ui/page";

export function Panel({
  title,
  actions,
  children,
}: {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}) {
  return (
    <Card className="min-w-0">
      <Section title={title}>
        {children}
        <div className="flex flex-wrap gap-2 *:grow empty:hidden">{actions}</div>
      </Section>
    </Card>
  );
}

export function MailLink({ email }: { email: string }) {
  return (
    <a href={`mailto:${encodeURIComponent(email).replace("%40", "@")}`} className="link wrap-anywhere">
      {email}
    </a>
  );
}
