import { CalendarClock, Check, EyeOff, Wallet } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Container } from "@/components/ui/page";

const reasons = [
  ["hours", CalendarClock],
  ["privacy", EyeOff],
  ["money", Wallet],
] as const;

interface OwnerPitchProps {
  pictureUrl: string;
  commissionPercent: number;
  /** The way in. */
  children: ReactNode;
}

export function OwnerPitch({ pictureUrl, commissionPercent, children }: OwnerPitchProps) {
  const t = useTranslations("owner.pitch");
  return (
    <>
      <div className="bg-linear-to-b from-accent-soft to-canvas">
        <Container className="grid grid-cols-1 items-center gap-x-12 gap-y-8 pt-8 md:grid-cols-2 md:pt-12">
          <div className="space-y-5">
            <h1 className="text-balance text-4xl/[1.08] font-extrabold tracking-tight lg:text-5xl/[1.06]">
              {t("title")}
            </h1>
            <p className="max-w-md text-pretty text-muted md:text-xl">{t("lead")}</p>
            <div className="grid gap-2 sm:flex">{children}</div>
            <p className="flex items-center gap-2 text-sm font-medium">
              <Check className="size-4 shrink-0 text-accent" strokeWidth={3} />
              {t("free")}
            </p>
          </div>
          <img src={pictureUrl} alt="" className="aspect-3/2 w-full rounded-3xl bg-sunken object-cover" />
        </Container>
      </div>
      <Container className="py-10 md:py-16">
        <ul className="grid gap-3 md:grid-cols-3">
          {reasons.map(([reason, Icon]) => (
            <li key={reason} className="rounded-2xl bg-sunken p-6">
              <Icon className="size-8 text-accent" strokeWidth={1.5} />
              <h2 className="mt-4 text-lg font-bold">
                {t(`${reason}.title`, { share: (100 - commissionPercent) / 100 })}
              </h2>
              <p className="mt-1 text-muted">{t(`${reason}.text`)}</p>
            </li>
          ))}
        </ul>
      </Container>
    </>
  );
}
