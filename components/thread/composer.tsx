import { SendHorizontal } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { TextArea } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { SubmitButton } from "@/components/ui/submit-button";
import type { Phrase } from "@/lib/bookings/messages/phrases";
import { pagePath } from "@/lib/core/links";
import { messageLimits } from "@/lib/core/message-limits";
import { maxPhotoBytes, maxPhotoMegabytes } from "@/lib/listings/photos/photo-limits";
import { PhotoForm } from "./photo-form";

interface ComposerProps {
  thread: string;
  /** Stays the same until the page shows that her message has arrived, so that sending again adds nothing. */
  sendKey: string;
  phrases: Phrase[];
  action: FormAction;
}

/** Three forms, so that a phrase or a photo leaves alone what she is typing. */
export function Composer({ thread, sendKey: key, phrases, action }: ComposerProps) {
  const t = useTranslations("thread");
  const errors = useTranslations("errors");
  const language = useLocale();
  return (
    <>
      {phrases.length > 0 && (
        <ActionForm action={action} className="grid gap-2">
          <HiddenFields values={{ thread, key }} />
          <fieldset className="flex flex-wrap gap-2">
            <legend className="mb-1.5 text-sm font-semibold">{t("oneTap")}</legend>
            {phrases.map((phrase) => (
              <SubmitButton key={phrase} name="phrase" value={phrase} variant="secondary" size="small">
                {t(`phrases.${phrase}`)}
              </SubmitButton>
            ))}
          </fieldset>
        </ActionForm>
      )}
      <ActionForm action={action} className="grid gap-2">
        <HiddenFields values={{ thread, key }} />
        <TextArea name="text" rows={2} required maxLength={messageLimits.characters} label={t("write")} />
        <SubmitButton icon={<SendHorizontal />}>{t("send")}</SubmitButton>
      </ActionForm>
      <PhotoForm
        path={pagePath(undefined, `/api/uploads/threads/${thread}`, { language, key })}
        maxBytes={maxPhotoBytes}
        words={{
          add: t("photo.add"),
          choose: t("photo.choose"),
          hint: t("photo.hint"),
          send: t("photo.send"),
          tooLarge: errors("too_large.photo", { maxMb: maxPhotoMegabytes }),
        }}
      />
    </>
  );
}
