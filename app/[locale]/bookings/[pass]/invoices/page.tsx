import { ReceiptText } from "lucide-react";
import { useTranslations } from "next-intl";
import { getLocale, getTranslations } from "next-intl/server";
import { CompanyFields, ForgetCompany } from "@/components/booking/company-fields";
import { InvoiceList } from "@/components/booking/invoice-list";
import { PassStep } from "@/components/booking/pass-step";
import { UnknownPass } from "@/components/booking/unknown-pass";
import { ActionForm } from "@/components/ui/action-form";
import { ButtonLink } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { SubmitButton } from "@/components/ui/submit-button";
import { appContext } from "@/lib/app-context";
import { invoicesPath, passPath } from "@/lib/core/links";
import { standardVatPercent } from "@/lib/core/vat";
import { type BookingDocuments, viewDocuments } from "@/lib/invoices/booking-documents";
import { maxCorrections } from "@/lib/invoices/invoice-booking";
import { readQuery } from "@/lib/web/page-query";
import { readRememberedCompany } from "@/lib/web/remembered-company";
import { withNotFound } from "@/lib/web/with-not-found";
import { forgetMyCompany } from "../../../checkout/actions";
import { removeCompany, saveCompany } from "../actions";
import { ChangedInvoicing } from "../changed-invoicing";
import { type PassPageProps, titled } from "../load-pass";

export const generateMetadata = titled("menu.invoices");

const pageSize = 12;

async function InvoicesPage({ params, searchParams }: PassPageProps) {
  const [{ pass }, query, language, t, remembered] = await Promise.all([
    params,
    readQuery(searchParams),
    getLocale(),
    getTranslations("pass"),
    readRememberedCompany(),
  ]);
  const view = await viewDocuments(appContext(), { pass });
  const { company, documents, paid, renews } = view;
  const pages = Math.ceil(documents.length / pageSize);
  const page = Math.max(1, Math.min(Math.trunc(Number(query.page)) || 1, pages));
  const shown = documents.toReversed().slice((page - 1) * pageSize, page * pageSize);
  const invoiced = paid.findLast((each) => each !== "none");
  const others = [page > 1 && page - 1, page < pages && page + 1].filter((other) => other !== false);

  return (
    <PassStep pass={pass} title={t("menu.invoices")}>
      {query.done === "removed" && !company && <Notice tone="success">{t("invoices.removed")}</Notice>}
      {shown.length > 0 ? (
        <InvoiceList pass={pass} documents={shown} />
      ) : (
        <Notice role="note" title={t(invoiced ? "invoices.notYet" : "invoices.onlyReceipt")}>
          <p>
            {invoiced && company
              ? t("invoices.empty.onlyLater")
              : t(`invoices.empty.${invoiced ?? "none"}`, { percent: standardVatPercent })}
          </p>
        </Notice>
      )}
      {invoiced && paid.includes("none") && <Notice role="note">{t("invoices.partly")}</Notice>}
      {renews && <ChangedInvoicing pass={pass} />}
      <div className="flex flex-wrap gap-2">
        {others.map((other) => (
          <ButtonLink
            key={other}
            href={invoicesPath(language, pass, { page: other })}
            prefetch={false}
            variant="secondary"
          >
            {t(other < page ? "invoices.newer" : "invoices.older")}
          </ButtonLink>
        ))}
        <ButtonLink href={`${passPath(language, pass)}/receipt`} prefetch={false} variant="secondary">
          <ReceiptText />
          {t("menu.receipt")}
        </ButtonLink>
      </div>
      <Section title={t("invoices.company")}>
        <ActionForm action={saveCompany} className="grid grid-cols-1 gap-4">
          <HiddenFields values={{ pass }} />
          {company ? (
            <CompanyFields company={company}>
              <Save view={view} />
            </CompanyFields>
          ) : (
            <>
              {remembered && <p className="text-sm text-muted">{t("invoices.fromDevice")}</p>}
              <CompanyFields company={remembered} />
              <Save view={view} />
            </>
          )}
        </ActionForm>
        {company && <Remove pass={pass} hasInvoices={documents.length > 0} />}
        {remembered && <ForgetCompany company={remembered} action={forgetMyCompany} />}
      </Section>
    </PassStep>
  );
}

export default withNotFound(InvoicesPage, <UnknownPass />);

function Remove({ pass, hasInvoices }: { pass: string; hasInvoices: boolean }) {
  const t = useTranslations("pass.invoices");
  return (
    <ActionForm action={removeCompany} className="grid justify-items-center gap-1 text-center">
      <HiddenFields values={{ pass }} />
      <SubmitButton variant="quiet" size="small" className="underline underline-offset-4">
        {t("remove")}
      </SubmitButton>
      {hasInvoices && <p className="text-sm text-muted">{t("removeHint")}</p>}
    </ActionForm>
  );
}

/** Says what saving does, above the button that does it. */
function Save({ view: { documents, paid, isPartlyPrivate, renews } }: { view: BookingDocuments }) {
  const t = useTranslations("pass.invoices");
  const first = paid.every((each) => each === "none") ? "receipt" : "issue";
  const effect = documents.length > 0 ? "correct" : first;
  const hasChoice = renews && effect !== "receipt";
  const itself = t(`effect.${effect}`, { max: maxCorrections });
  const saysMore = isPartlyPrivate && (hasChoice || effect === "correct");
  const consequence = saysMore ? `${t("effect.alsoPrivate")} ${itself}` : itself;
  return (
    <>
      {hasChoice ? (
        <fieldset className="grid gap-2">
          <legend className="mb-1 text-sm font-semibold">{t("scope.title")}</legend>
          <Checkbox
            type="radio"
            required
            name="only_future"
            value="true"
            label={t("scope.future")}
            hint={t("scope.futureHint")}
          />
          <Checkbox
            type="radio"
            required
            name="only_future"
            value="false"
            label={t("scope.all")}
            hint={consequence}
          />
        </fieldset>
      ) : (
        <p className="rounded-xl bg-sunken p-3.5 text-sm">{consequence}</p>
      )}
      <SubmitButton size="large">{t(effect === "issue" && !hasChoice ? "issue" : "save")}</SubmitButton>
    </>
  );
}
