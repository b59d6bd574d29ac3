import { CarFront, Ellipsis, LockKeyhole, type LucideIcon, MapPinOff, Ruler } from "lucide-react";
import { useTranslations } from "next-intl";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { TextArea } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { SubmitButton } from "@/components/ui/submit-button";
import { type ParkingProblem, parkingProblems } from "@/lib/bookings/cases/problems-and-findings";
import { Choice } from "./choice";

const icons: Record<ParkingProblem, LucideIcon> = {
  occupied: CarFront,
  no_access: LockKeyhole,
  not_found: MapPinOff,
  does_not_fit: Ruler,
  other: Ellipsis,
};

export function ReportForm({ pass, action }: { pass: string; action: FormAction }) {
  const t = useTranslations("pass.report");
  return (
    <ActionForm action={action}>
      <HiddenFields values={{ pass }} />
      <fieldset className="grid gap-2">
        <legend className="mb-2 text-sm font-semibold">{t("question")}</legend>
        {parkingProblems.map((problem) => {
          const Icon = icons[problem];
          return (
            <Choice
              key={problem}
              name="problem"
              value={problem}
              className="flex min-h-13 items-center gap-3 rounded-xl border border-line-strong px-4 py-2 font-medium hover:bg-sunken has-checked:border-accent has-checked:bg-accent-soft has-checked:font-bold has-checked:ring-1 has-checked:ring-accent"
            >
              <Icon className="size-5 shrink-0 text-accent" />
              {t(`problems.${problem}`)}
            </Choice>
          );
        })}
      </fieldset>
      <TextArea name="message" rows={3} label={t("message")} />
      <SubmitButton size="large">{t("send")}</SubmitButton>
    </ActionForm>
  );
}
