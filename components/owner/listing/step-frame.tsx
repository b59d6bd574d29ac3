import { X } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useId } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { ButtonLink } from "@/components/ui/button";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Container, PageHeading } from "@/components/ui/page";
import { SubmitButton } from "@/components/ui/submit-button";
import { type ListingStep, listingPath, listingSteps } from "@/lib/owners/listing/steps";

interface StepFrameProps {
  id: string;
  step: ListingStep;
  /** Every step has been done before, so saving leads back to the preview. */
  isEdit: boolean;
  action: FormAction;
  /** Stands above the step's form. */
  before?: ReactNode;
  children: ReactNode;
}

export function StepFrame({ id, step, isEdit, action, before, children }: StepFrameProps) {
  const t = useTranslations("listing");
  const language = useLocale();
  const index = listingSteps.indexOf(step);
  const formId = useId();
  const preview = listingPath(language, id);
  const leaveFor = (to = "later") =>
    ({
      form: formId,
      name: "leave_for",
      value: to,
      formNoValidate: true,
      variant: "quiet",
    }) as const;

  return (
    <Container width="narrow" className="space-y-6 pt-4 sm:pt-8">
      <div className="space-y-2">
        <div className="flex items-center justify-between gap-3">
          <p className="text-sm font-semibold text-muted">
            {isEdit
              ? t(`steps.${step}.name`)
              : t("progress", { step: index + 1, steps: listingSteps.length })}
          </p>
          {/* Enter presses a form's first button, which must be one that saves. */}
          <button type="submit" form={formId} tabIndex={-1} aria-hidden className="sr-only" />
          {isEdit ? (
            <ButtonLink href={preview} variant="quiet" size="small" className="-mr-3">
              {t("close")}
              <X />
            </ButtonLink>
          ) : (
            <SubmitButton {...leaveFor()} size="small" className="-mr-3">
              {t("later")}
              <X />
            </SubmitButton>
          )}
        </div>
        {!isEdit && (
          <div className="flex gap-1.5">
            {listingSteps.map((other, position) => (
              <span
                key={other}
                className={`h-1.5 flex-1 rounded-full ${position <= index ? "bg-accent" : "bg-line"}`}
              />
            ))}
          </div>
        )}
      </div>
      <PageHeading title={t(`steps.${step}.title`)} description={t(`steps.${step}.lead`)} />
      {before}
      <ActionForm key={step} id={formId} action={action} className="grid grid-cols-1 gap-6">
        <HiddenFields values={{ id, step }} />
        {children}
        <div className="sticky bottom-0 z-10 -mx-4 flex justify-between gap-3 border-t border-line bg-canvas px-4 py-3 sm:mx-0 sm:px-0">
          {isEdit ? (
            <ButtonLink href={preview} variant="quiet">
              {t("cancel")}
            </ButtonLink>
          ) : (
            <SubmitButton {...leaveFor(listingSteps[index - 1])}>{t("back")}</SubmitButton>
          )}
          <SubmitButton className="min-w-40">{t(isEdit ? "save" : "next")}</SubmitButton>
        </div>
      </ActionForm>
    </Container>
  );
}
