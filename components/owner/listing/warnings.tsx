import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { Notice } from "@/components/ui/notice";
import { warningSteps } from "@/lib/owners/listing/listing-warnings";
import type { ListingPreview } from "@/lib/owners/listing/preview-listing";
import { listingPath } from "@/lib/owners/listing/steps";

export function Warnings({ listing, warnings, priceWarnings }: ListingPreview) {
  const t = useTranslations("listing");
  const language = useLocale();
  const notices = [
    ...warnings.map((warning) => ({ text: t(`warnings.${warning}`), step: warningSteps[warning] })),
    ...priceWarnings.map(({ kind, amounts }) => ({
      text: t(`priceWarnings.${kind}`, amounts),
      step: "prices" as const,
    })),
  ];
  if (notices.length === 0) return null;
  return (
    <div className="space-y-2">
      {notices.map(({ text, step }) => (
        <Notice key={text} tone="warning">
          <p>{text}</p>
          <Link
            href={listingPath(language, listing.id, step)}
            className="font-bold underline underline-offset-4"
          >
            {t("preview.change", { step: t(`steps.${step}.name`) })}
          </Link>
        </Notice>
      ))}
    </div>
  );
}
