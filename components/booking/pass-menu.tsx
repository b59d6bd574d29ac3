import {
  CalendarClock,
  CalendarMinus,
  CalendarPlus,
  CalendarX,
  CarFront,
  ChevronRight,
  CircleX,
  ClockPlus,
  FileText,
  type LucideIcon,
  ReceiptText,
  RotateCw,
  Siren,
  TriangleAlert,
} from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import { CallLink } from "@/components/thread/call-link";
import { Section } from "@/components/ui/page";
import type { PassView } from "@/lib/bookings/pass/view-pass";

/** What the driver can do with this booking right now. `path` is the pass's own address. */
export function PassMenu({ view, path }: { view: PassView; path: string }) {
  const t = useTranslations("pass.menu");
  const { can, cancellation, droppableDays, listing, phase } = view;
  const isToCome = phase !== "ended" && phase !== "cancelled";

  return (
    <Section title={t("title")} data-online-only className="print:hidden">
      <ul className="divide-y divide-line overflow-hidden rounded-2xl border border-line bg-surface">
        {can.extend && <Entry icon={ClockPlus} href={`${path}/extend`} label={t("extend")} />}
        {can.move && (
          <Entry icon={CalendarClock} href={`${path}/move`} label={t("move")} hint={t("moveHint")} />
        )}
        {droppableDays.length > 0 && (
          <Entry icon={CalendarMinus} href={`${path}/drop`} label={t("drop")} hint={t("dropHint")} />
        )}
        {can.changePlate && <Entry icon={CarFront} href={`${path}/plate`} label={t("plate")} />}
        {isToCome && <Entry icon={CalendarPlus} href={`${path}/calendar`} label={t("calendar")} isFile />}
        {phase === "cancelled" && (
          <Entry icon={CalendarX} href={`${path}/calendar`} label={t("calendarCancelled")} isFile />
        )}
        {!isToCome && listing && <Entry icon={RotateCw} href={listing.path} label={t("bookAgain")} />}
        <Entry icon={ReceiptText} href={`${path}/receipt`} label={t("receipt")} />
        <Entry icon={FileText} href={`${path}/invoices`} label={t("invoices")} />
        {can.report && <Entry icon={TriangleAlert} href={`${path}/cannot-park`} label={t("report")} />}
        {can.reportStuck && <Entry icon={Siren} href={`${path}/cannot-leave`} label={t("cannotLeave")} />}
        {cancellation && !view.plan && (
          <Entry
            icon={CircleX}
            href={`${path}/cancel`}
            label={t("cancel")}
            hint={t(cancellation.free ? "cancelFree" : "cancelNotFree")}
          />
        )}
        {!cancellation && droppableDays.length > 1 && (
          <Entry icon={CircleX} href={`${path}/drop?rest=1`} label={t("dropRest")} hint={t("dropHint")} />
        )}
      </ul>
    </Section>
  );
}

interface EntryProps {
  icon: LucideIcon;
  href: string;
  label: string;
  hint?: string;
  isFile?: boolean;
}

function Entry({ icon: Icon, href, label, hint, isFile }: EntryProps) {
  const link = {
    href,
    className:
      "flex min-h-14 items-center gap-3.5 px-4 py-2.5 -outline-offset-2 transition-colors hover:bg-sunken",
    children: (
      <>
        <Icon className="size-5 shrink-0 text-accent" />
        <span className="min-w-0 flex-1 font-semibold">
          {label} {hint && <span className="block text-sm font-normal text-muted">{hint}</span>}
        </span>
        <ChevronRight className="size-5 shrink-0 text-muted" />
      </>
    ),
  };
  return <li>{isFile ? <a {...link} /> : <Link prefetch={false} {...link} />}</li>;
}

/** Whom to reach when the pass itself cannot help. `path` is the pass's own address. */
export function PassHelp({ view, path }: { view: PassView; path: string }) {
  const t = useTranslations("pass.help");
  const callUs = useTranslations("cannotLeave")("callUs");
  const { reference, help } = view;
  return (
    <Section title={t("title")}>
      {view.phase === "ended" && view.can.reportStuck && (
        <p data-online-only>
          {t("stillThere")}{" "}
          <Link href={`${path}/cannot-leave`} prefetch={false} className="link">
            {t("report")}
          </Link>
        </p>
      )}
      <p>
        {t("write", { reference })}{" "}
        <a href={help.url} className="link">
          {help.email ?? t("contact")}
        </a>
      </p>
      {help.phone && view.can.reportStuck && <CallLink label={callUs} phone={help.phone} />}
    </Section>
  );
}
