import { CalendarPlus } from "lucide-react";
import { useTranslations } from "next-intl";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { buttonClasses } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CopyableAddress } from "@/components/ui/copyable-address";
import { Disclosure } from "@/components/ui/disclosure";
import { Section } from "@/components/ui/page";
import { SubmitButton } from "@/components/ui/submit-button";

export function FeedCard({ link, action }: { link?: string; action: FormAction }) {
  const t = useTranslations("calendar.feed");
  return (
    <Card>
      <Section title={t("title")}>
        <p className="text-muted">{t("text")}</p>
        {link && (
          <>
            <CopyableAddress key={link} url={link} label={t("label")} compact />
            <a
              href={link.replace(/^https?/, "webcal")}
              className={buttonClasses({ variant: "secondary", className: "max-sm:w-full" })}
            >
              <CalendarPlus />
              {t("subscribe")}
            </a>
          </>
        )}
        <ActionForm action={action} className="grid gap-3">
          {link ? (
            <Disclosure title={t("manage")}>
              <p className="text-sm text-muted">{t("private")}</p>
              <div className="flex flex-wrap gap-2">
                <SubmitButton name="intent" value="renew" variant="secondary" size="small">
                  {t("renew")}
                </SubmitButton>
                <SubmitButton name="intent" value="remove" variant="danger" size="small">
                  {t("remove")}
                </SubmitButton>
              </div>
            </Disclosure>
          ) : (
            <SubmitButton variant="secondary" className="sm:justify-self-start">
              {t("create")}
            </SubmitButton>
          )}
        </ActionForm>
      </Section>
    </Card>
  );
}
