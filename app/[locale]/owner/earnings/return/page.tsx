import { redirect } from "next/navigation";
import { getLocale } from "next-intl/server";
import { appContext } from "@/lib/app-context";
import { pagePath } from "@/lib/core/links";
import { returnFromOnboarding } from "@/lib/payouts/onboarding";
import { attempt } from "@/lib/web/explain-on-page";
import type { SearchParams } from "@/lib/web/page-query";
import { readQuery } from "@/lib/web/page-query";
import { requireUser } from "@/lib/web/session";

export default async function OnboardingReturnPage({ searchParams }: { searchParams: SearchParams }) {
  const actor = await requireUser("/owner/earnings/return");
  const [language, { link }] = await Promise.all([getLocale(), readQuery(searchParams)]);
  const { answer = "unknown" } = await attempt(returnFromOnboarding(appContext(), { actor }), language);
  const setup = answer === "incomplete" && link === "expired" ? link : answer;
  redirect(pagePath(language, "/owner/earnings", { setup }));
}
