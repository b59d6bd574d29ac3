"use client";

import { TrafficCone } from "lucide-react";
import { useTranslations } from "next-intl";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";

export default function ErrorPage({ retry }: { retry: () => void }) {
  const t = useTranslations("ui.failure");
  return (
    <Page>
      <EmptyState icon={TrafficCone} heading="h1" title={t("title")} description={t("description")}>
        <Button onClick={retry}>{t("retry")}</Button>
      </EmptyState>
    </Page>
  );
}
