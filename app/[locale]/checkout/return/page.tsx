import { redirect } from "next/navigation";
import { getLocale, getTranslations } from "next-intl/server";
import { PaymentOutcome } from "@/components/booking/payment-outcome";
import { UnknownPass } from "@/components/booking/unknown-pass";
import { Page } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import { returnFromCheckout } from "@/lib/bookings/checkout/return-from-checkout";
import { pagePath } from "@/lib/core/links";
import { readQuery, type SearchParams } from "@/lib/web/page-query";
import { withNotFound } from "@/lib/web/with-not-found";

export async function generateMetadata() {
  return { title: (await getTranslations("checkout"))("title") };
}

async function CheckoutReturnPage({ searchParams }: { searchParams: SearchParams }) {
  const [language, { secret }] = await Promise.all([getLocale(), readQuery(searchParams)]);
  const outcome = await returnFromCheckout(appContext(), { secret, language });
  if (outcome.state === "paid")
    redirect(outcome.passPath + (outcome.kind === "extension" ? "?done=extended" : ""));
  return (
    <Page className="py-0 sm:py-0">
      <PaymentOutcome outcome={outcome} path={pagePath(language, "/checkout/return", { secret })} />
    </Page>
  );
}

export default withNotFound(CheckoutReturnPage, <UnknownPass />);
