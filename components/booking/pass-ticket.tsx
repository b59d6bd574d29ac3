import { Eye, KeyRound, Navigation } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { SpotPhoto } from "@/components/spot/spot-photo";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/badge";
import { buttonClasses } from "@/components/ui/button";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { SubmitButton } from "@/components/ui/submit-button";
import type { PassView } from "@/lib/bookings/pass/view-pass";
import { formatDay, formatInstant } from "@/lib/core/format-stay";
import { formatMoney } from "@/lib/core/money";

const label = "text-sm font-medium text-muted";

/** All that a driver needs at the gate. `children` is the access code. */
export function PassTicket({ view, children }: { view: PassView; children: ReactNode }) {
  const t = useTranslations("pass");
  const language = useLocale();
  const { place, listing } = view;
  const hasAccess = view.accessUntil !== null;
  const photo = listing?.photos[0];
  const town = `${place.postcode} ${place.city}`;
  const facts = [
    { name: t("plate"), value: view.plate },
    { name: t("reference"), value: view.reference },
    ...(view.plan ? [] : [{ name: t("total"), value: formatMoney(view.total, language) }]),
  ];

  return (
    <div className="overflow-hidden rounded-3xl border border-line bg-surface shadow-card">
      {photo && (
        <div
          className={`flex aspect-5/2 print:hidden *:aspect-auto *:flex-1 *:rounded-none ${hasAccess ? "" : "grayscale"}`}
        >
          <SpotPhoto photo={photo} alt="" sizes="(min-width: 40rem) 36rem, 100vw" eager />
        </div>
      )}
      <div className="space-y-5 p-5 sm:p-7">
        <div>
          <p className={label}>{place.name}</p>
          <h2 className="text-2xl/tight font-bold tracking-tight">
            {place.address.slice(0, -town.length)}
            <span className="inline-block">{town}</span>
          </h2>
        </div>
        {hasAccess && (
          <a
            href={place.navigationUrl}
            target="_blank"
            rel="noreferrer"
            className={buttonClasses({ className: "w-full print:hidden" })}
          >
            <Navigation />
            {t("navigate")}
          </a>
        )}
        <Times view={view} />
        {children}
        {hasAccess && place.directions && (
          <div>
            <h3 className={label}>{t("directions")}</h3>
            <p className="whitespace-pre-line">{place.directions}</p>
          </div>
        )}
      </div>
      <dl className="flex flex-wrap justify-between gap-x-4 gap-y-3 border-t-2 border-dashed border-line px-5 py-4 sm:px-7 sm:py-5">
        {facts.map(({ name, value }) => (
          <div key={name} className="min-w-0">
            <dt className={label}>{name}</dt>
            <dd className="font-bold">{value}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

/** When to come and go. A pattern shows its present or next period, and none once they are over. */
function Times({ view: { stay: whole, visits, phase } }: { view: PassView }) {
  const t = useTranslations("pass");
  const language = useLocale();
  const stay = whole.weekdays ? visits[0]?.stay : whole;
  if (!stay) return null;
  const moments = [
    { name: t("arriveFrom"), day: stay.from, time: stay.start_time ?? "00:00" },
    { name: t(stay.monthly ? "bookedUntil" : "leaveBy"), day: stay.to, time: stay.end_time ?? "24:00" },
  ];

  return (
    <div className="space-y-2">
      {whole.weekdays && (
        <Badge tone="success">{t(phase === "under_way" ? "days.present" : "days.next")}</Badge>
      )}
      <dl className="grid grid-cols-2 divide-x divide-line">
        {moments.map(({ name, day, time }) => (
          <div key={name} className="first:pr-4 last:pl-4">
            <dt className={label}>{name}</dt>
            <dd className={phase === "cancelled" ? "text-muted line-through" : undefined}>
              <span className="block text-3xl font-extrabold tracking-tight">{time}</span>{" "}
              <span className="text-sm font-medium sm:text-base">{formatDay(day, language)}</span>
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

export function AccessCode({ pass, view, action }: { pass: string; view: PassView; action: FormAction }) {
  const t = useTranslations("pass.code");
  const language = useLocale();
  const { accessCode } = view;
  if (accessCode.state === "none") return null;

  return (
    <section data-access-code aria-live="polite" className="space-y-2 rounded-2xl bg-accent-soft p-4">
      <h3 className="flex items-center gap-2 font-bold text-accent-strong">
        <KeyRound className="size-5" />
        {t("title")}
      </h3>
      {accessCode.state === "later" && (
        <p>{t("later", { from: formatInstant(accessCode.from, language) })}</p>
      )}
      {accessCode.state === "ready" && (
        <>
          <p className="text-[0.9375rem]">
            {/* After the start, cancelling is free only because her space is taken, and the code does not end that. */}
            {t(view.cancellation?.free && view.phase === "upcoming" ? "endsFreeCancellation" : "showEarly")}
          </p>
          <ActionForm action={action} data-online-only className="grid gap-3 pt-1">
            <HiddenFields values={{ pass }} />
            <SubmitButton variant="secondary" icon={<Eye />}>
              {t("show")}
            </SubmitButton>
          </ActionForm>
        </>
      )}
      {accessCode.state === "shown" && (
        <p
          translate="no"
          className={`font-extrabold ${accessCode.code.length > 10 ? "text-2xl" : "text-4xl tracking-widest"}`}
        >
          {accessCode.code}
        </p>
      )}
    </section>
  );
}
