import { ArrowLeft } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Page, PageHeading } from "@/components/ui/page";
import { passPath } from "@/lib/core/links";

interface PassStepProps {
  pass: string;
  title: string;
  description?: string;
  width?: "narrow" | "wide";
  children: ReactNode;
}

/** A page that does one thing to a booking, and leads back to its pass. */
export function PassStep({ pass, title, description, width = "narrow", children }: PassStepProps) {
  const t = useTranslations("checkout.back");
  return (
    <Page width={width} className="pt-3 sm:pt-8">
      <ButtonLink
        href={passPath(useLocale(), pass)}
        prefetch={false}
        variant="quiet"
        size="small"
        className="mb-3 -ml-3.5 print:hidden"
      >
        <ArrowLeft />
        {t("extension")}
      </ButtonLink>
      <PageHeading title={title} description={description} />
      {children}
    </Page>
  );
}
