import { LockKeyhole } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { type ButtonLook, buttonClasses } from "@/components/ui/button";
import { type Cents, formatMoney } from "@/lib/core/money";

interface PayLinkProps extends ButtonLook {
  url: string;
  amount: Cents;
}

/** Leads back to a payment page that is already open. */
export function PayLink({ url, amount, ...look }: PayLinkProps) {
  const t = useTranslations("checkout");
  return (
    <a href={url} className={buttonClasses(look)}>
      <LockKeyhole />
      {t("form.pay", { amount: formatMoney(amount, useLocale()) })}
    </a>
  );
}
