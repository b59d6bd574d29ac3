import { MessageCircle } from "lucide-react";
import { useTranslations } from "next-intl";
import { Badge } from "@/components/ui/badge";

export function UnreadBadge({ count }: { count: number }) {
  const t = useTranslations("thread");
  if (count === 0) return null;
  return (
    <Badge tone="warning">
      <MessageCircle />
      {t("unread", { count })}
    </Badge>
  );
}
