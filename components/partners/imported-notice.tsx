import { useTranslations } from "next-intl";
import { Notice } from "@/components/ui/notice";

export function ImportedNotice({ url }: { url: string }) {
  const t = useTranslations("partnerImport");
  return (
    <Notice tone="success" title={t("imported", { site: new URL(url).host })}>
      <p>{t("goOn")}</p>
      <a
        href={url}
        target="_blank"
        rel="nofollow noopener noreferrer"
        className="inline-block py-1 font-semibold underline underline-offset-4"
      >
        {t("original")}
      </a>
    </Notice>
  );
}
