import type { Metadata } from "next";
import { getLocale, getTranslations } from "next-intl/server";
import { OwnerPitch } from "@/components/owner/owner-pitch";
import { ButtonLink } from "@/components/ui/button";
import { appContext } from "@/lib/context/app-context";
import { pagePath } from "@/lib/core/links";
import { photoUrl } from "@/lib/photos/photo-url";

const pitchPicture = "drawn-driveway-31";

export async function generateMetadata(): Promise<Metadata> {
  const t = await getTranslations();
  return { title: t("navigation.rentOut"), description: t("owner.pitch.lead") };
}

export default async function OwnerPage() {
  const { settings } = appContext();
  const [t, language] = await Promise.all([getTranslations("owner"), getLocale()]);
  return (
    <OwnerPitch
      pictureUrl={photoUrl(settings, pitchPicture, 1280)}
      commissionPercent={settings.COMMISSION_PERCENT}
    >
      <ButtonLink size="large" href={pagePath(language, "/sign-in")}>
        {t("pitch.start")}
      </ButtonLink>
    </OwnerPitch>
  );
}
