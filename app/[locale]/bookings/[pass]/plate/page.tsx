import { redirect } from "next/navigation";
import { PassStep } from "@/components/booking/pass-step";
import { PlateField } from "@/components/booking/plate-field";
import { UnknownPass } from "@/components/booking/unknown-pass";
import { ActionForm } from "@/components/ui/action-form";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { SubmitButton } from "@/components/ui/submit-button";
import { withNotFound } from "@/lib/web/with-not-found";
import { savePlate } from "../actions";
import { loadPass, type PassPageProps, titled } from "../load-pass";

export const generateMetadata = titled("menu.plate");

async function PlatePage(props: PassPageProps) {
  const { pass, path, view, t } = await loadPass(props);
  if (!view.can.changePlate) redirect(path);
  return (
    <PassStep pass={pass} title={t("menu.plate")} description={t("newPlate.text")}>
      <ActionForm action={savePlate}>
        <HiddenFields values={{ pass }} />
        <PlateField plate={view.plate} />
        <SubmitButton size="large">{t("newPlate.save")}</SubmitButton>
      </ActionForm>
    </PassStep>
  );
}

export default withNotFound(PlatePage, <UnknownPass />);
