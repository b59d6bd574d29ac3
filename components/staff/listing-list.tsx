import { StatusBadge } from "@/components/owner/status-badge";
import { listingFilePath } from "@/lib/core/links";
import type { ListingLine } from "@/lib/staff/support/listing-by-id";
import { StaffLink } from "./links";
import { List } from "./list";

export function ListingList({ listings }: { listings: (ListingLine & { reason?: string })[] }) {
  return (
    <List>
      {listings.map(({ id, name, status, street, postcode, city, reason }) => (
        <li key={id} className="relative space-y-1 hover:bg-sunken">
          <p className="flex flex-wrap items-center justify-between gap-2">
            <StaffLink path={listingFilePath(id)} className="min-w-0 font-bold after:absolute after:inset-0">
              {name}
            </StaffLink>
            <StatusBadge status={status} />
          </p>
          <p className="text-sm text-muted">
            {street}, {postcode} {city}
          </p>
          {reason && <p>{reason}</p>}
        </li>
      ))}
    </List>
  );
}
