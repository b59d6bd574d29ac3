import { Star } from "lucide-react";
import { useTranslations } from "next-intl";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { TextArea } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { SubmitButton } from "@/components/ui/submit-button";
import { Choice } from "./choice";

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
