import { Check } from "lucide-react";
import { useTranslations } from "next-intl";
import { HowItWorks } from "@/components/search/how-it-works";
import { PopularPlaces } from "@/components/search/popular-places";
import { SearchForm } from "@/components/search/search-form";
import { Container } from "@/components/ui/page";
import { publicContext } from "@/lib/context/public-context";
import { today } from "@/lib/core/brussels-time";
import { wholeDays } from "@/lib/core/stay";
import { photoUrl } from "@/lib/photos/photo-url";
import { ClientTexts } from "@/lib/web/client-texts";

const promises = ["total", "guest", "payment"] as const;
const heroPicture = "drawn-driveway-220";

export default function HomePage() {
  const t = useTranslations("home");
  const { clock, settings } = publicContext();
  const now = clock.now();

  return (
    <>
      <div className="bg-linear-to-b from-accent-soft to-canvas">
        <Container className="grid grid-cols-1 items-center gap-x-12 gap-y-6 pt-8 md:grid-cols-2 md:gap-y-8 md:pt-12">
          <div>
            <h1 className="text-balance text-4xl/[1.08] font-extrabold tracking-tight lg:text-6xl/[1.04]">
              {t("title")}
            </h1>
            <p className="mt-3 max-w-md text-pretty text-muted md:mt-5 md:text-xl">{t("lead")}</p>
          </div>
          <img
            src={photoUrl(settings, heroPicture, 1280)}
            alt=""
            className="aspect-3/2 w-full rounded-3xl bg-sunken object-cover max-md:order-last"
          />
          <div className="space-y-5 md:col-span-2">
            <ClientTexts namespaces={["searchForm"]}>
              <SearchForm stay={wholeDays(today(now))} now={now} />
            </ClientTexts>
            <ul className="flex flex-wrap gap-x-8 gap-y-2 px-2 text-sm font-medium md:justify-center">
              {promises.map((promise) => (
                <li key={promise} className="flex items-center gap-2">
                  <Check className="size-4 shrink-0 text-accent" strokeWidth={3} />
                  {t(`promises.${promise}`)}
                </li>
              ))}
            </ul>
          </div>
        </Container>
      </div>
      <Container className="space-y-12 py-12 md:space-y-16 md:py-16">
        <PopularPlaces />
        <HowItWorks />
      </Container>
    </>
  );
}
