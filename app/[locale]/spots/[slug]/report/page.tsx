import { ChevronLeft } from "lucide-react";
import type { Metadata } from "next";
import { getLocale, getTranslations } from "next-intl/server";
import { ActionForm } from "@/components/ui/action-form";
import { ButtonLink } from "@/components/ui/button";
import { Checkbox, TextArea, TextField } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Page, PageHeading } from "@/components/ui/page";
import { SubmitButton } from "@/components/ui/submit-button";
import { pagePath, spotIdOf, spotPath } from "@/lib/core/links";
import { maxReportLength } from "@/lib/listings/checks/report-listing";
import { reportReasons } from "@/lib/listings/checks/report-reasons";
import { publicContext } from "@/lib/public-context";
import { getSpot } from "@/lib/search/get-spot";
import { withNotFound } from "@/lib/web/with-not-found";
import { reportListingAction } from "./actions";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("listingReport"))("title"), robots: { index: false } };
}

async function ReportPage({ params }: { params: Promise<{ slug: string }> }) {
  const [t, language, { slug }] = await Promise.all([getTranslations("listingReport"), getLocale(), params]);
  const spot = await getSpot(publicContext(), { spot_id: spotIdOf(slug), language });
  return (
    <Page width="narrow">
      <ButtonLink
        href={spotPath(language, spot)}
        prefetch={false}
        variant="quiet"
        size="small"
        className="-ml-4"
      >
        <ChevronLeft />
        {t("back")}
      </ButtonLink>
      <PageHeading title={t("title")} description={`${spot.name} · ${spot.address}`} />
      <ActionForm action={reportListingAction}>
        {/* Once it is sent, an empty form would look as if it was not. */}
        <div className="grid gap-5 [[role=status]~&]:hidden">
          <HiddenFields values={{ spot_id: spot.id }} />
          <fieldset>
            <legend className="mb-1 text-sm font-semibold">{t("reason")}</legend>
            {reportReasons.map((reason) => (
              <Checkbox
                key={reason}
                type="radio"
                name="reason"
                value={reason}
                label={t(`reasons.${reason}`)}
                required
              />
            ))}
          </fieldset>
          <TextArea
            name="message"
            label={t("message")}
            hint={t("messageHint")}
            maxLength={maxReportLength}
            required
          />
          <TextField
            name="email"
            type="email"
            label={t("email")}
            hint={t("emailHint")}
            autoComplete="email"
            required
          />
          <SubmitButton size="large">{t("send")}</SubmitButton>
          <p className="text-sm text-muted">
            {t.rich("booked", {
              link: (text) => (
                <a href={pagePath(language, "/bookings")} className="link">
                  {text}
                </a>
              ),
            })}
          </p>
        </div>
      </ActionForm>
    </Page>
  );
}

export default withNotFound(ReportPage);
