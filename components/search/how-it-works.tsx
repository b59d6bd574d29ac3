import { CreditCard, KeyRound, MapPinned } from "lucide-react";
import { useTranslations } from "next-intl";

const steps = [
  ["find", MapPinned],
  ["pay", CreditCard],
  ["park", KeyRound],
] as const;

export function HowItWorks() {
  const t = useTranslations("home.steps");
  return (
    <section className="space-y-5">
      <h2 className="text-2xl font-bold tracking-tight">{t("title")}</h2>
      <ol className="grid gap-3 md:grid-cols-3">
        {steps.map(([step, Icon]) => (
          <li key={step} className="rounded-2xl bg-sunken p-6">
            <Icon className="size-8 text-accent" strokeWidth={1.5} />
            <h3 className="mt-4 text-lg font-bold">{t(`${step}.title`)}</h3>
            <p className="mt-1 text-muted">{t(`${step}.text`)}</p>
          </li>
        ))}
      </ol>
    </section>
  );
}
