import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { SubmitButton } from "@/components/ui/submit-button";
import { formatMoney } from "@/lib/core/money";
import type { ListingSummary } from "@/lib/owners/listing/list-own-listings";
import { listingPath } from "@/lib/owners/listing/steps";
import { SpotLinks } from "./spot-links";
import { StatusBadge } from "./status-badge";

export function ListingCard({ listing, deleteDraft }: { listing: ListingSummary; deleteDraft: FormAction }) {
  const t = useTranslations();
  const language = useLocale();
  const { id, name, address, status, dayPrice } = listing;
  return (
    <li className="self-start overflow-hidden rounded-2xl border border-line bg-surface">
      <Link
        href={listingPath(language, id)}
        prefetch={false}
        className="group flex rounded-2xl -outline-offset-2 sm:flex-col"
      >
        <div className="relative w-28 shrink-0 bg-sunken sm:aspect-3/2 sm:w-full">
          <img src={listing.photoUrl} alt="" loading="lazy" className="absolute size-full object-cover" />
        </div>
        <div className="min-w-0 flex-1 p-3.5 sm:p-4">
          <h2 className="line-clamp-2 font-bold leading-snug group-hover:underline">
            {name ?? t("owner.untitled")}
          </h2>
          <p className="mt-0.5 text-sm text-muted">{address}</p>
          <p className="mt-2 flex flex-wrap items-center justify-between gap-2 text-sm font-semibold">
            <StatusBadge status={status} />
            {dayPrice && t("spot.average", { amount: formatMoney(dayPrice, language) })}
          </p>
        </div>
      </Link>
      {status === "draft" && (
        <details className="border-t border-line text-sm">
          <summary className="list-none px-4 py-3 font-semibold text-muted -outline-offset-2 hover:text-ink">
            {t("owner.deleteDraft.open")}
          </summary>
          <ActionForm action={deleteDraft} className="grid gap-3 px-4 pb-4">
            <HiddenFields values={{ id }} />
            <p>{t("owner.deleteDraft.text")}</p>
            <SubmitButton variant="danger" size="small">
              {t("owner.deleteDraft.confirm")}
            </SubmitButton>
          </ActionForm>
        </details>
      )}
      {status !== "draft" && <SpotLinks id={id} className="border-t border-line p-1" />}
    </li>
  );
}
