import { redirect } from "next/navigation";
import { getLocale } from "next-intl/server";
import { AppError } from "@/lib/core/app-error";
import { pagePath } from "@/lib/core/links";
import { requireUser } from "@/lib/web/session";
import { staffTabsOf } from "@/lib/web/staff-area";
import { withNotFound } from "@/lib/web/with-not-found";

async function StaffPage(): Promise<never> {
  const [first] = staffTabsOf(await requireUser("/staff"));
  if (!first) throw new AppError("not_found", "general");
  redirect(pagePath(await getLocale(), first.path));
}

export default withNotFound(StaffPage);
