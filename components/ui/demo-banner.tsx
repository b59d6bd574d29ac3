import { useTranslations } from "next-intl";

export function DemoBanner({ inboxUrl }: { inboxUrl?: string }) {
  const t = useTranslations("site.demo");
  return (
    <aside
      aria-label={t("label")}
      className="bg-warning-soft px-4 py-2 text-center text-[0.8125rem] text-warning"
    >
      <strong>{t("label")}</strong> · {t("notice")}{" "}
      {inboxUrl && (
        <a
          href={inboxUrl}
          target="_blank"
          rel="noreferrer"
          className="whitespace-nowrap font-semibold underline"
        >
          {t("inbox")}
        </a>
      )}
    </aside>
  );
}
