import { useTranslations } from "next-intl";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { QueryForm } from "@/components/ui/query-form";
import { SubmitButton } from "@/components/ui/submit-button";
import type { CarriedSearch } from "@/lib/core/links";
import { type Stay, stayQuery } from "@/lib/core/stay";
import { type Hours, TimeFields } from "./time-fields";

interface HoursFormProps {
  path: string;
  stay: Stay;
  /** What the fields start at. */
  hours: Hours;
  /** Other parameters of the page. */
  keep?: CarriedSearch;
}

/** Asks for the same page and days again, with hours. */
export function HoursForm({ path, stay, hours, keep }: HoursFormProps) {
  const t = useTranslations("searchForm");
  return (
    <div className="@container">
      <QueryForm
        action={path}
        scroll={false}
        className="grid max-w-xl grid-cols-2 items-end gap-3 @md:grid-cols-[1fr_1fr_auto]"
      >
        <HiddenFields values={{ ...keep, ...stayQuery({ ...stay, start_time: null, end_time: null }) }} />
        <TimeFields hours={hours} />
        <SubmitButton variant="secondary" className="@max-md:col-span-2">
          {t("useHours")}
        </SubmitButton>
      </QueryForm>
    </div>
  );
}
