import { useTranslations } from "next-intl";
import { Checkbox, TextArea, TextField } from "@/components/ui/fields";

export const choices = {
  borne_by: ["shared", "owner", "platform"],
  future_bookings: ["keep", "cancel"],
  ground: ["personal_data", "abusive", "off_topic"],
} as const;

const askedFields = [
  "amount",
  "email",
  "borne_by",
  "future_bookings",
  "ground",
  "reason",
  "resolution",
] as const;

/** Of an action's inputs, those that a person fills in. The link that leads to it gives the others. */
export const askedAmong = (inputs: string[]) => askedFields.filter((name) => inputs.includes(name));

interface ActionFieldProps {
  name: (typeof askedFields)[number];
  action: string;
  suggested?: string;
}

export function ActionField({ name, action, suggested }: ActionFieldProps) {
  const t = useTranslations("staff");
  const field = { name, label: t(`fields.${name}`), required: true };
  switch (name) {
    case "amount":
      return <TextField {...field} inputMode="decimal" defaultValue={suggested} hint={t("hints.amount")} />;
    case "email":
      return <TextField {...field} type="email" autoComplete="off" hint={t("hints.email")} />;
    case "reason":
      return (
        <TextArea
          {...field}
          rows={3}
          maxLength={500}
          hint={t(action === "suspend_listing" ? "hints.mailed" : "hints.internal")}
        />
      );
    case "resolution":
      return <TextArea {...field} rows={3} maxLength={1000} hint={t("hints.internal")} />;
    default:
      return (
        <fieldset>
          <legend className="mb-1 text-sm font-semibold">{field.label}</legend>
          {choices[name].map((choice) => (
            <Checkbox key={choice} {...field} type="radio" value={choice} label={t(`choices.${choice}`)} />
          ))}
        </fieldset>
      );
  }
}
