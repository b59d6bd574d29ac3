import { Download, FileText } from "lucide-react";
import type { Metadata } from "next";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { getLocale, getTranslations } from "next-intl/server";
import { Pager } from "@/components/owner/pager";
import { List } from "@/components/staff/list";
import { buttonClasses } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeading, Section } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import { formatDay } from "@/lib/core/format-stay";
import { pagePath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import { documentFormats } from "@/lib/invoices/files/document-file";
import { signed } from "@/lib/invoices/issue-document";
import type { DocumentRow } from "@/lib/invoices/tables";
import { documentLists, listOwnDocuments } from "@/lib/owners/tax/own-documents";
import { readOwnVat } from "@/lib/owners/tax/turnover";
import { readQuery, type SearchParams } from "@/lib/web/page-query";
import { requireUser } from "@/lib/web/session";

const path = "/owner/invoices";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("navigation"))("invoices") };
}

export default async function InvoicesPage({ searchParams }: { searchParams: SearchParams }) {
  const context = appContext();
  const actor = await requireUser(path);
  const [t, language, query] = await Promise.all([getTranslations(), getLocale(), readQuery(searchParams)]);
  const { list, documents, page, pages } = await listOwnDocuments(context, { ...query, actor });
  const vat = await readOwnVat(context, { ...query, actor });
  const about = t(`ownerInvoices.about.${list}`);
  return (
    <Page className="*:max-w-3xl">
      <PageHeading title={t("navigation.invoices")} />
      {vat && <VatByQuarter {...vat} list={list} />}
      <Switch
        label={t("navigation.invoices")}
        choices={documentLists.map((each) => ({
          label: t(`ownerInvoices.lists.${each}`),
          href: pagePath(language, path, { list: each, year: vat?.year }),
          isCurrent: each === list,
        }))}
      />
      {documents.length === 0 ? (
        <EmptyState icon={FileText} title={t("ownerInvoices.empty.title")} description={about} />
      ) : (
        <p id="documents" className="scroll-mt-20 text-sm text-muted">
          {about}
        </p>
      )}
      <List>
        {documents.map((document) => (
          <DocumentItem key={document.id} document={document} />
        ))}
      </List>
      <Pager page={page} pages={pages} path={path} query={{ list, year: query.year }} anchor="documents" />
    </Page>
  );
}

function Switch(props: { label: string; choices: { label: string; href: string; isCurrent: boolean }[] }) {
  return (
    <nav aria-label={props.label} className="flex w-fit flex-wrap rounded-xl bg-sunken p-1">
      {props.choices.map(({ label, href, isCurrent }) => (
        <Link
          key={label}
          href={href}
          scroll={false}
          prefetch={false}
          aria-current={isCurrent ? "true" : undefined}
          className="rounded-lg px-3 py-2 text-sm font-semibold text-muted hover:text-ink aria-[current]:bg-surface aria-[current]:text-ink aria-[current]:shadow-card"
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}

function DocumentItem({ document }: { document: DocumentRow }) {
  const t = useTranslations();
  const language = useLocale();
  const { id, kind, number, issuedOn, total, vat, month, content } = document;
  const money = (amount: number) => formatMoney(signed(document, amount), language);
  return (
    <li className="grid grid-cols-[minmax(0,1fr)_auto] items-baseline gap-x-4 gap-y-1">
      <h2 className="font-semibold">
        {t(`documents.kinds.${kind}`)} <span className="whitespace-nowrap">{number}</span>
      </h2>
      <p className="text-right font-bold tabular-nums">{money(total)}</p>
      <p className="col-span-2 text-sm text-muted wrap-anywhere">
        {formatDay(issuedOn, language, { dateStyle: "long" })} ·{" "}
        {month ? (
          t("documents.commission.about", {
            month: formatDay(month, language, { month: "long", year: "numeric" }),
          })
        ) : (
          <>
            <bdi>{content.buyer.name}</bdi> · {content.reference}
          </>
        )}
        {vat > 0 && ` · ${t("ownerInvoices.vatIncluded", { amount: money(vat) })}`}
      </p>
      <p className="col-span-2 mt-1 flex gap-2">
        {documentFormats.map((format) => (
          <a
            key={format}
            href={pagePath(language, `${path}/${id}`, { format })}
            download
            aria-label={t("ownerInvoices.download", { number, format: format.toUpperCase() })}
            className={buttonClasses({ variant: "secondary", size: "small" })}
          >
            <Download />
            {format.toUpperCase()}
          </a>
        ))}
      </p>
    </li>
  );
}

type OwnVat = NonNullable<Awaited<ReturnType<typeof readOwnVat>>>;

function VatByQuarter({ year, years, quarters, untaxed, list }: OwnVat & { list: string }) {
  const t = useTranslations("ownerInvoices.vat");
  const earnings = useTranslations("earnings.year");
  const language = useLocale();
  return (
    <Card>
      <Section title={t("title", { year: String(year) })}>
        {years.length > 1 && (
          <Switch
            label={earnings("choose")}
            choices={years.map((each) => ({
              label: String(each),
              href: pagePath(language, path, { list, year: each }),
              isCurrent: each === year,
            }))}
          />
        )}
        <table className="w-full text-right text-sm tabular-nums sm:text-base">
          <thead className="text-xs text-muted">
            <tr className="*:pb-1 *:font-semibold">
              <th className="text-left">{t("quarter")}</th>
              <th>{t("base")}</th>
              <th>{t("vat")}</th>
              <th className="max-sm:hidden">{t("total")}</th>
            </tr>
          </thead>
          <tbody className="divide-y divide-line">
            {quarters.map(({ quarter, base, vat, total }) => (
              <tr key={quarter} className="*:py-2">
                <th scope="row" className="text-left font-medium">
                  {t("short", { quarter })}
                </th>
                <td>{formatMoney(base, language)}</td>
                <td className="font-bold">{formatMoney(vat, language)}</td>
                <td className="max-sm:hidden">{formatMoney(total, language)}</td>
              </tr>
            ))}
          </tbody>
        </table>
        <p className="text-sm text-muted">{t("text")}</p>
        {untaxed > 0 && <p className="text-sm">{t("untaxed", { amount: formatMoney(untaxed, language) })}</p>}
      </Section>
    </Card>
  );
}
