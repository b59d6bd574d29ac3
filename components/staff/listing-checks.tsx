import { useTranslations } from "next-intl";
import { StatusBadge } from "@/components/owner/status-badge";
import { Badge } from "@/components/ui/badge";
import { listingFilePath } from "@/lib/core/links";
import type { QueuedListing, QueueReason } from "@/lib/staff/support/listing-checks";
import type { ListingFile } from "@/lib/staff/support/view-listing";
import { StaffLink } from "./links";
import { List } from "./list";
import { Moment } from "./moment";
import { MailLink } from "./panel";

const tones = { report: "danger", shared_address: "warning", first_listing: "neutral" } as const;

export function ReasonBadge({ reason }: { reason: QueueReason }) {
  return <Badge tone={tones[reason]}>{useTranslations("listingChecks.reasons")(reason)}</Badge>;
}

export function ListingQueue({ listings }: { listings: QueuedListing[] }) {
  return (
    <List>
      {listings.map(({ id, name, street, postcode, city, reasons, since }) => (
        <li key={id} className="relative space-y-1.5 hover:bg-sunken">
          <StaffLink path={listingFilePath(id)} className="font-bold after:absolute after:inset-0">
            {name}
          </StaffLink>
          <p className="text-sm text-muted">
            {street}, {postcode} {city}
          </p>
          <p className="flex flex-wrap items-center gap-2 text-sm text-muted">
            {reasons.map((reason) => (
              <ReasonBadge key={reason} reason={reason} />
            ))}
            <Moment at={since} />
          </p>
        </li>
      ))}
    </List>
  );
}

export function ReportList({ reports }: Pick<ListingFile, "reports">) {
  const t = useTranslations();
  return (
    <List>
      {reports.map(({ id, reason, message, email, openedAt, outcome }) => (
        <li key={id} className="space-y-2">
          <p className="flex flex-wrap items-center justify-between gap-2 font-bold">
            {t(`listingReport.reasons.${reason}`)}
            <Badge tone={outcome ? "neutral" : "danger"}>
              {t(`listingChecks.outcomes.${outcome ?? "open"}`)}
            </Badge>
          </p>
          <blockquote className="whitespace-pre-line wrap-anywhere">{message}</blockquote>
          <p className="text-sm text-muted">
            <MailLink email={email} /> · <Moment at={openedAt} />
          </p>
        </li>
      ))}
    </List>
  );
}

export function SameAddressList({ sameAddress }: Pick<ListingFile, "sameAddress">) {
  const t = useTranslations("listingChecks");
  return (
    <List>
      {sameAddress.map(({ id, name, status, createdAt, isSameOwner, owner, address }) => (
        <li key={id} className="space-y-1">
          <p className="flex flex-wrap items-center justify-between gap-2">
            <StaffLink path={listingFilePath(id)} className="link min-w-0">
              {name}
            </StaffLink>
            <StatusBadge status={status} />
          </p>
          <p className="text-sm text-muted">
            {address} · <Moment at={createdAt} />
          </p>
          <p>
            {isSameOwner ? (
              t("sameOwner")
            ) : (
              <>
                {owner.name && `${owner.name} · `}
                <MailLink email={owner.email} /> {owner.phone && <PhoneLink phone={owner.phone} />}
              </>
            )}
          </p>
        </li>
      ))}
    </List>
  );
}

export function PhoneLink({ phone }: { phone: string }) {
  return (
    <a href={`tel:${phone.replaceAll(" ", "")}`} className="link inline-block py-0.5 whitespace-nowrap">
      {phone}
    </a>
  );
}
