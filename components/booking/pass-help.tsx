import Link from "next/link";
import { useTranslations } from "next-intl";
import { Section } from "@/components/ui/page";
import type { PassView } from "@/lib/bookings/pass/view-pass";

/** Whom to reach when the pass itself cannot help. `path` is the pass's own address. */
export function PassHelp({ view, path }: { view: PassView; path: string }) {
  const t = useTranslations("pass.help");
  const { reference, help } = view;
  return (
    <Section title={t("title")}>
      {view.phase === "ended" && view.can.report && (
        <p data-online-only>
          {t("stillThere")}{" "}
          <Link href={`${path}/cannot-park`} prefetch={false} className="link">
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
    </Section>
  );
}
