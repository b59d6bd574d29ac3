import { useLocale, useTranslations } from "next-intl";
import { ButtonLink } from "@/components/ui/button";
import { TextField } from "@/components/ui/fields";
import { Container } from "@/components/ui/page";
import { pagePath } from "@/lib/core/links";
import { messageLimits } from "@/lib/core/message-limits";
import { terms } from "@/lib/core/terms";
import type { OwnerDetails } from "@/lib/owners/owner-details";

/** A form that can hide them must not have the browser require them. */
export function OwnerDetailsFields({ name, phone, required = true }: OwnerDetails & { required?: boolean }) {
  const t = useTranslations("ownerDetails");
  return (
    <div className="grid gap-3">
      <TextField name="name" label={t("name")} autoComplete="name" defaultValue={name} required={required} />
      <TextField
        name="phone"
        type="tel"
        label={t("phone")}
        hint={t("whoSees", { before: messageLimits.phoneHoursBeforeStart, after: terms.graceHoursAfterEnd })}
        autoComplete="tel"
        defaultValue={phone ?? ""}
        required={required}
      />
    </div>
  );
}

/** It only asks, and stands in the way of nothing: she may have come to cancel a booking. */
export function OwnerDetailsRequest() {
  const t = useTranslations("ownerDetails.request");
  return (
    <aside aria-label={t("button")} className="bg-warning-soft text-warning print:hidden">
      <Container className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2 py-3 text-[0.9375rem]">
        <p>{t("text")}</p>
        <ButtonLink
          href={pagePath(useLocale(), "/account")}
          prefetch={false}
          variant="secondary"
          size="small"
        >
          {t("button")}
        </ButtonLink>
      </Container>
    </aside>
  );
}
