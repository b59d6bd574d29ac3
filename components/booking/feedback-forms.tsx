import { CarFront, Ellipsis, LockKeyhole, type LucideIcon, MapPinOff, Ruler, Star } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { ChoiceInput, TextArea } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { SubmitButton } from "@/components/ui/submit-button";
import { type ParkingProblem, parkingProblems } from "@/lib/bookings/cases/problems-and-findings";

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

export function RatingForm({ pass, action }: { pass: string; action: FormAction }) {
  const t = useTranslations();
  return (
    <ActionForm action={action} data-online-only>
      <HiddenFields values={{ pass }} />
      <fieldset className="-ml-1 flex">
        <legend className="sr-only">{t("pass.rating.legend")}</legend>
        {[1, 2, 3, 4, 5].map((rating) => (
          <Choice
            key={rating}
            name="rating"
            value={String(rating)}
            className="rounded-xl p-1 text-line-strong has-checked:fill-current has-checked:text-accent has-[~label_:checked]:fill-current has-[~label_:checked]:text-accent fill-transparent"
          >
            <Star className="size-10 fill-inherit" strokeWidth={1.5} />
            <span className="sr-only">{t("reviews.stars", { rating })}</span>
          </Choice>
        ))}
      </fieldset>
      <TextArea
        name="comment"
        rows={3}
        label={t("pass.rating.comment")}
        hint={t("pass.rating.commentHint")}
      />
      <SubmitButton>{t("pass.rating.send")}</SubmitButton>
    </ActionForm>
  );
}

interface ChoiceProps {
  name: string;
  value: string;
  /** Draws the choice, with `has-checked:` for the one that is made. */
  className: string;
  children: ReactNode;
}

/** A radio button that looks like whatever it holds. One of its group must be chosen. */
function Choice({ name, value, className, children }: ChoiceProps) {
  return (
    <label className={`relative outline-offset-2 outline-accent has-focus-visible:outline-2 ${className}`}>
      <ChoiceInput
        type="radio"
        name={name}
        value={value}
        required
        className="absolute inset-0 size-full cursor-pointer opacity-0"
      />
      {children}
    </label>
  );
}
