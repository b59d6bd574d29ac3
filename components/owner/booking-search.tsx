import { Search } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { QueryForm } from "@/components/ui/query-form";
import { pagePath } from "@/lib/core/links";

/** Finds one booking where a list is too long to leaf through. */
export function BookingSearch({ spot, query }: { spot?: string; query?: string }) {
  const t = useTranslations("ownerBookings.search");
  return (
    <search className="block">
      <QueryForm
        action={pagePath(useLocale(), "/owner/bookings")}
        className="grid grid-cols-[1fr_auto] items-end gap-2"
      >
        <HiddenFields values={{ spot }} />
        <TextField
          key={query}
          name="query"
          label={t("label")}
          type="search"
          defaultValue={query}
          maxLength={30}
          autoComplete="off"
          autoCapitalize="characters"
          spellCheck={false}
        />
        <Button type="submit" variant="secondary" aria-label={t("submit")}>
          <Search />
        </Button>
      </QueryForm>
    </search>
  );
}
