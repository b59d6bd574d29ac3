import { Mail, Ticket } from "lucide-react";
import { getTranslations } from "next-intl/server";
import { ActionForm } from "@/components/ui/action-form";
import { EmptyState } from "@/components/ui/empty-state";
import { TextField } from "@/components/ui/fields";
import { Container } from "@/components/ui/page";
import { SubmitButton } from "@/components/ui/submit-button";
import { mailLinks } from "./actions";

export async function generateMetadata() {
  return { title: (await getTranslations("pass.find"))("title") };
}

export default async function FindBookingsPage() {
  const t = await getTranslations();
  return (
    <Container>
      <EmptyState icon={Ticket} heading="h1" title={t("pass.find.title")} description={t("pass.find.text")}>
        <ActionForm action={mailLinks} className="grid w-[min(24rem,100vw-2rem)] gap-4 text-left">
          <TextField
            name="email"
            type="email"
            autoComplete="email"
            required
            label={t("checkout.form.email")}
          />
          <SubmitButton icon={<Mail />}>{t("pass.find.send")}</SubmitButton>
        </ActionForm>
      </EmptyState>
    </Container>
  );
}
