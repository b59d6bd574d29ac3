import { LockKeyhole } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { type ButtonLook, buttonClasses } from "@/components/ui/button";
import { type Cents, formatMoney } from "@/lib/core/money";

interface PayLinkProps extends ButtonLook {
  url: string;
  amount: Cents;
  /** Stands near a form that starts another payment. */
  resumes?: boolean;
}

/** Leads back to a payment page that is already open. */
export function PayLink({ url, amount, resumes, ...look }: PayLinkProps) {
  const t = useTranslations("checkout");
  return (
    <a href={url} className={buttonClasses(look)}>
      <LockKeyhole />
      {t(resumes ? "resume" : "form.pay", { amount: formatMoney(amount, useLocale()) })}
    </a>
  );
}
