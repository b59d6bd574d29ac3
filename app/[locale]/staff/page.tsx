import { redirect } from "next/navigation";
import { getLocale } from "next-intl/server";
import { roles } from "@/lib/core/actor";
import { pagePath } from "@/lib/core/links";
import { homePathOf, requireRole } from "@/lib/web/staff-area";
import { withNotFound } from "@/lib/web/with-not-found";

async function StaffPage(): Promise<never> {
  const actor = await requireRole("/staff", ...roles);
  redirect(pagePath(await getLocale(), homePathOf(actor)));
}

export default withNotFound(StaffPage);
