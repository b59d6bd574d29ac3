import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { termsPath } from "@/lib/core/links";

/** Leads to the terms as they were when the booking was made. */
export function AgreedTerms({ version }: { version: string }) {
  return (
    <p className="text-sm">
      <Link href={termsPath(useLocale(), version)} prefetch={false} className="link">
        {useTranslations("legal")("agreed", { version })}
      </Link>
    </p>
  );
}
