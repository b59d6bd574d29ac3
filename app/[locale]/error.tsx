"use client";

import { TrafficCone, WifiOff } from "lucide-react";
import { useTranslations } from "next-intl";
import { useEffect, useState } from "react";
import { Button } from "@/components/ui/button";
import { isReachable, leaveIfReachable } from "@/components/ui/connection";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";

/** Only an error with a `digest` came from the server. Any other may be a page or a script that was cut off. */
export default function ErrorPage({ error }: { error: Error & { digest?: string } }) {
  const t = useTranslations("ui.failure");
  const [isCutOff, setCutOff] = useState(false);
  useEffect(() => {
    if (!error.digest) void isReachable().then((isAnswered) => setCutOff(!isAnswered));
  }, [error]);

  return (
    <Page>
      <EmptyState
        icon={isCutOff ? WifiOff : TrafficCone}
        heading="h1"
        title={t(isCutOff ? "noConnection" : "title")}
        description={t(error.digest ? "description" : "incomplete")}
      >
        {/* React does not ask again for a script that failed, so the page is loaded anew. */}
        <Button onClick={() => leaveIfReachable(() => location.reload())}>{t("retry")}</Button>
      </EmptyState>
    </Page>
  );
}
