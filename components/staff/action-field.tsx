import { useMessages, useTranslations } from "next-intl";
import { Checkbox, TextArea, TextField } from "@/components/ui/fields";
import { caseFindings } from "@/lib/bookings/cases/problems-and-findings";
import { verdicts } from "@/lib/bookings/overstay/verdicts";
import { messageLimits } from "@/lib/core/message-limits";

export const choices = {
  borne_by: ["shared", "owner", "platform"],
  future_bookings: ["keep", "cancel"],
  when: ["month_end", "now"],
  ground: ["personal_data", "abusive", "off_topic"],
  finding: caseFindings,
  verdict: verdicts,
} as const;

/** The words of every choice, by its code. */
export function useChoiceLabels(): Record<string, string> {
  const { staff, cases } = useMessages();
  return { ...staff.choices, ...cases.findings };
}

const askedFields = [
  "amount",
  "email",
  "borne_by",
  "future_bookings",
  "when",
  "ground",
  "finding",
  "verdict",
  "lowered_to",
  "answer",
  "message",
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
  const labels = useChoiceLabels();
  const field = { name, label: t(`fields.${name}`), required: true };
  switch (name) {
    case "amount":
      return <TextField {...field} inputMode="decimal" defaultValue={suggested} hint={t("hints.amount")} />;
    case "lowered_to":
      return <TextField {...field} required={false} inputMode="decimal" />;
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
    case "answer":
      return <TextArea {...field} required={false} rows={3} maxLength={1000} hint={t("hints.answer")} />;
    case "message":
      return <TextArea {...field} maxLength={messageLimits.characters} hint={t("hints.message")} />;
    case "resolution":
      return <TextArea {...field} rows={3} maxLength={1000} hint={t("hints.internal")} />;
    default:
      return (
        <fieldset>
          <legend className="mb-1 text-sm font-semibold">{field.label}</legend>
          {choices[name].map((choice) => (
            <Checkbox key={choice} {...field} type="radio" value={choice} label={labels[choice]} />
          ))}
          {name === "future_bookings" && <p className="text-sm text-muted">{t("hints.future_bookings")}</p>}
        </fieldset>
      );
  }
}
