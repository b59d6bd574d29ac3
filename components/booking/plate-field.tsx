import { useTranslations } from "next-intl";
import { TextField } from "@/components/ui/fields";

/** Has no pattern: plates may be personalised or foreign. */
export function PlateField({ plate }: { plate?: string }) {
  const t = useTranslations("checkout.form");
  return (
    <TextField
      name="plate"
      label={t("plate")}
      defaultValue={plate}
      placeholder="1-ABC-123"
      required
      autoCapitalize="characters"
      autoCorrect="off"
      spellCheck={false}
      className="[&_input]:uppercase"
    />
  );
}
