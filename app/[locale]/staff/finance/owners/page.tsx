import { CircleCheck } from "lucide-react";
import { getLocale, getTranslations } from "next-intl/server";
import { Pager } from "@/components/owner/pager";
import { StaffLink } from "@/components/staff/links";
import { List } from "@/components/staff/list";
import { SearchBox } from "@/components/staff/search-box";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeading, Section } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import { formatMoney } from "@/lib/core/money";
import { findOwners, listHeldOwners } from "@/lib/staff/finance/owner-files";
import { attempt } from "@/lib/web/explain-on-page";
import { readQuery, type SearchParams } from "@/lib/web/page-query";
import { requireRole, tabTitle } from "@/lib/web/staff-area";
import { withNotFound } from "@/lib/web/with-not-found";

const path = "/staff/finance/owners";

export const generateMetadata = tabTitle("owners");

async function OwnersPage({ searchParams }: { searchParams: SearchParams }) {
  const actor = await requireRole(path, "finance");
  const [t, language, { query, page }] = await Promise.all([
    getTranslations(),
    getLocale(),
    readQuery(searchParams),
  ]);
  const { answer: found, error } = await attempt(findOwners(appContext(), { actor, query }), language);
  const held = await listHeldOwners(appContext(), { actor, page });
  return (
    <Page className="*:max-w-3xl">
      <PageHeading title={t("staff.tabs.owners")} />
      <SearchBox path={path} name="query" label={t("ownerFile.search")} value={query} error={error?.detail} />
      {found?.length === 0 && <p className="text-muted">{t("ownerFile.notFound")}</p>}
      <List>
        {found?.map((owner) => (
          <li key={owner.id}>
            <OwnerLink {...owner} />
          </li>
        ))}
      </List>
      {held.count === 0 ? (
        <EmptyState icon={CircleCheck} title={t("ownerFile.noneHeld")} />
      ) : (
        <Section id="held" title={t("ownerFile.held")}>
          <p className="text-muted">
            {t("ownerFile.heldText", { count: held.count, amount: formatMoney(held.total, language) })}
          </p>
          <List>
            {held.owners.map((owner) => (
              <li key={owner.id} className="flex justify-between gap-4">
                <OwnerLink {...owner} />
                <span className="shrink-0 font-bold tabular-nums">{formatMoney(owner.amount, language)}</span>
              </li>
            ))}
          </List>
          <Pager page={held.page} pages={held.pages} path={path} anchor="held" />
        </Section>
      )}
    </Page>
  );
}

export default withNotFound(OwnersPage);

function OwnerLink({ id, email }: { id: string; email: string }) {
  return (
    <StaffLink path={`${path}/${id}`} className="link min-w-0 wrap-anywhere">
      {email}
    </StaffLink>
  );
}
