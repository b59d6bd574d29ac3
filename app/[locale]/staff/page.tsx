import { notFound, redirect } from "next/navigation";
import { getLocale } from "next-intl/server";
import { pagePath } from "@/lib/core/links";
import { requireUser } from "@/lib/web/session";
import { staffTabsOf } from "@/lib/web/staff-navigation";

export default async function StaffPage() {
  const [first] = staffTabsOf(await requireUser("/staff"));
  if (!first) notFound();
  redirect(pagePath(await getLocale(), first.path));
}
