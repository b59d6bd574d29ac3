import { getLocale, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { Pager } from "@/components/owner/pager";
import { BackLink } from "@/components/staff/links";
import { List } from "@/components/staff/list";
import { Moment } from "@/components/staff/moment";
import { MailLink, Panel } from "@/components/staff/panel";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeading, Section } from "@/components/ui/page";
import { Rows } from "@/components/ui/rows";
import { appContext } from "@/lib/app-context";
import { fullAddress } from "@/lib/bookings/booked-place";
import { formatAddress, formatCompanyNumber } from "@/lib/core/company";
import { countryName } from "@/lib/core/countries";
import { formatDay } from "@/lib/core/format-stay";
import { formatMoney } from "@/lib/core/money";
import { formatIban, formatTaxNumber } from "@/lib/core/tax-numbers";
import { viewOwnerFile } from "@/lib/staff/finance/owner-files";
import { addressOf, isBusiness } from "@/lib/tax/profile";
import { readQuery, type SearchParams } from "@/lib/web/page-query";
import { requireRole, tabTitle } from "@/lib/web/staff-area";
import { withNotFound } from "@/lib/web/with-not-found";

export const generateMetadata = tabTitle("owners");

const known = (rows: [string, ReactNode][]) =>
  rows.flatMap(([label, value]) => (value ? { label, value } : []));
const moment = (at?: Date | null) => at && <Moment at={at} />;

async function OwnerFilePage(props: { params: Promise<{ id: string }>; searchParams: SearchParams }) {
  const { id } = await props.params;
  const path = `/staff/finance/owners/${encodeURIComponent(id)}`;
  const actor = await requireRole(path, "finance");
  const { page } = await readQuery(props.searchParams);
  const file = await viewOwnerFile(appContext(), { actor, owner_id: id, page });
  const [t, language] = await Promise.all([getTranslations(), getLocale()]);
  const { name, email, profile, missing, properties } = file;
  const { status, enterpriseNumber: number, birthDate, taxNumber, taxCountry = "BE", iban } = profile ?? {};
  const address = profile && addressOf(profile);
  return (
    <Page className="*:max-w-3xl">
      <BackLink path="/staff/finance/owners" />
      <PageHeading
        title={name || email || t("listingChecks.notGiven")}
        description={t("ownerFile.audited")}
      />
      {missing.length > 0 && (
        <Notice tone="warning">
          {t("ownerFile.missing", {
            details: missing.map((detail) => t(`tax.details.${detail}`)).join(", "),
          })}
        </Notice>
      )}
      <Panel title={t("ownerFile.identity")}>
        <Rows
          rows={known([
            [t("listingChecks.email"), email && <MailLink key="email" email={email} />],
            [t("tax.details.status"), status && t(`tax.statuses.${status}`)],
            [
              t("ownerFile.legalForm"),
              profile && isBusiness(status) && t(`tax.legalForms.${profile.legalForm}`),
            ],
            [t("tax.details.enterprise_number"), number && formatCompanyNumber({ number, country: "BE" })],
            [t("tax.details.birth_date"), birthDate && formatDay(birthDate, language, { dateStyle: "long" })],
            [
              t("tax.details.tax_number"),
              taxNumber && `${formatTaxNumber(taxNumber, taxCountry)} (${countryName(taxCountry, language)})`,
            ],
            [
              t("tax.details.address"),
              address && `${formatAddress(address)}, ${countryName(address.country, language)}`,
            ],
            ["IBAN", iban && formatIban(iban)],
            [t("ownerFile.agreedAt"), moment(profile?.agreedAt)],
            [t("ownerFile.leftAt"), moment(profile?.leftAt)],
          ])}
        />
      </Panel>
      <Panel title={t("ownerFile.payouts")}>
        <Rows
          rows={known([
            [t("ownerFile.owed"), formatMoney(file.owed, language)],
            [t("ownerFile.firstAskedAt"), moment(profile?.firstAskedAt)],
            [t("ownerFile.reminders"), profile?.firstAskedAt && String(profile.reminders)],
            [t(file.isHeld ? "ownerFile.heldSince" : "ownerFile.heldFrom"), moment(file.holdStart)],
          ])}
        />
      </Panel>
      {properties.length > 0 && (
        <Section id="properties" title={t("tax.landRegister.title")}>
          <List>
            {properties.map((spot) => (
              <li key={spot.id} className="flex flex-wrap justify-between gap-x-4">
                <span>{fullAddress(spot)}</span>
                <span className="text-muted wrap-anywhere">
                  {spot.landRegisterNumber ?? t("listingChecks.notGiven")}
                </span>
              </li>
            ))}
          </List>
          <Pager page={file.page} pages={file.pages} path={path} anchor="properties" />
        </Section>
      )}
    </Page>
  );
}

export default withNotFound(OwnerFilePage);
