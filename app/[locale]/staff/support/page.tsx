import { CircleCheck, SearchX } from "lucide-react";
import { getLocale, getTranslations } from "next-intl/server";
import { BookingList, BookingRow, CaseReport } from "@/components/staff/booking-list";
import { List } from "@/components/staff/list";
import { ListingList } from "@/components/staff/listing-list";
import { SearchBox } from "@/components/staff/search-box";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeading, Section } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import { type CaseQueue, listCases } from "@/lib/staff/support/cases";
import { type LookUp, lookUp } from "@/lib/staff/support/look-up";
import { attempt } from "@/lib/web/explain-on-page";
import type { SearchParams } from "@/lib/web/page-query";
import { readQuery } from "@/lib/web/page-query";
import { requireRole, tabTitle } from "@/lib/web/staff-area";
import { withNotFound } from "@/lib/web/with-not-found";

export const generateMetadata = tabTitle("support");

async function SupportPage({ searchParams }: { searchParams: SearchParams }) {
  const actor = await requireRole("/staff/support", "support");
  const [t, language] = await Promise.all([getTranslations("staff"), getLocale()]);
  const query = (await readQuery(searchParams)).query?.trim();
  const search = query ? await attempt(lookUp(appContext(), { actor, query }), language) : undefined;
  return (
    <Page className="*:max-w-3xl">
      <PageHeading title={t("lookUp.title")} />
      <SearchBox
        path="/staff/support"
        name="query"
        label={t("lookUp.label")}
        value={query}
        error={search?.error?.detail}
      />
      {search?.answer && <Found {...search.answer} />}
      {!search && <Cases {...(await listCases(appContext(), { actor }))} />}
    </Page>
  );
}

export default withNotFound(SupportPage);

async function Found({ understood, bookings, listings, hasMore }: LookUp) {
  const t = await getTranslations("staff.lookUp");
  return (
    <>
      <p role="status" className="text-muted">
        {t(`understood.${understood.kind}`, { value: understood.value })}
      </p>
      {bookings.length + listings.length === 0 && (
        <EmptyState icon={SearchX} title={t("none.title")} description={t("none.text")} />
      )}
      <BookingList bookings={bookings} />
      <ListingList listings={listings} />
      {hasMore && <Notice>{t("more")}</Notice>}
    </>
  );
}

async function Cases({ count, cases }: CaseQueue) {
  const t = await getTranslations("staff.cases");
  if (count === 0)
    return <EmptyState icon={CircleCheck} title={t("none.title")} description={t("none.text")} />;
  return (
    <Section title={t("title", { count })} className="pt-2">
      <List>
        {cases.map((open) => (
          <BookingRow key={open.reference} booking={open}>
            <CaseReport {...open} />
          </BookingRow>
        ))}
      </List>
    </Section>
  );
}
