import { useTranslations } from "next-intl";
import { Badge } from "@/components/ui/badge";
import type { Tone } from "@/components/ui/notice";
import type { ListingStatus } from "@/lib/core/spot";

const tones: Record<ListingStatus, Tone> = {
  draft: "neutral",
  published: "success",
  paused: "warning",
  suspended: "danger",
};

export function StatusBadge({ status }: { status: ListingStatus }) {
  const t = useTranslations("owner.status");
  return <Badge tone={tones[status]}>{t(status)}</Badge>;
}
