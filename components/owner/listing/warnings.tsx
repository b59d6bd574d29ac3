import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { Notice } from "@/components/ui/notice";
import { type ListingWarning, warningSteps } from "@/lib/owners/listing/listing-warnings";
import { listingPath } from "@/lib/owners/listing/steps";

export function Warnings({ id, warnings }: { id: string; warnings: ListingWarning[] }) {
  const t = useTranslations("listing");
  const language = useLocale();
  if (warnings.length === 0) return null;
  return (
    <div className="space-y-2">
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          <p>{t(`warnings.${warning}`)}</p>
          <Link
            href={listingPath(language, id, warningSteps[warning])}
            className="font-bold underline underline-offset-4"
          >
            {t("preview.change", { step: t(`steps.${warningSteps[warning]}.name`) })}
          </Link>
        </Notice>
      ))}
    </div>
  );
}
