import { PartyPopper } from "lucide-react";
import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { getLocale, getTranslations } from "next-intl/server";
import { PayoutSetup } from "@/components/owner/payout-setup";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Container } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import { pagePath, spotPath } from "@/lib/core/links";
import { listingPath } from "@/lib/owners/listing/steps";
import { findOwnSpot } from "@/lib/owners/own-spots";
import { readAccountState } from "@/lib/payouts/payout-account";
import { currentActor, requireUser } from "@/lib/web/session";
import { titleIfFound, withNotFound } from "@/lib/web/with-not-found";
import { startOnboardingAction } from "../../../earnings/actions";

interface PublishedPageProps {
  params: Promise<{ id: string }>;
}

export async function generateMetadata({ params }: PublishedPageProps): Promise<Metadata> {
  const [t, actor, { id }] = await Promise.all([getTranslations(), currentActor(), params]);
  return titleIfFound(t("listing.published.title"), findOwnSpot(appContext(), actor, id));
}

async function PublishedPage({ params }: PublishedPageProps) {
  const [t, language, { id }] = await Promise.all([getTranslations(), getLocale(), params]);
  const actor = await requireUser(listingPath(undefined, id));
  const spot = await findOwnSpot(appContext(), actor, id);
  if (spot.status !== "published") redirect(listingPath(language, id));
  const account = await readAccountState(appContext(), { actor });
  return (
    <Container width="narrow" className="pb-12">
      <EmptyState
        icon={PartyPopper}
        heading="h1"
        title={t("listing.published.title")}
        description={t("listing.published.text")}
      >
        <ButtonLink href={pagePath(language, "/owner")}>{t("navigation.mySpots")}</ButtonLink>
        <ButtonLink href={spotPath(language, spot)} variant="secondary">
          {t("listing.panel.view")}
        </ButtonLink>
      </EmptyState>
      {account !== "ready" && <PayoutSetup state={account} start={startOnboardingAction} />}
    </Container>
  );
}

export default withNotFound(PublishedPage);
