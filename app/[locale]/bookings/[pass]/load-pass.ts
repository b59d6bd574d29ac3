import type { Metadata } from "next";
import { getLocale, getTranslations } from "next-intl/server";
import { appContext } from "@/lib/app-context";
import { findByPass } from "@/lib/bookings/find-booking";
import { viewPass } from "@/lib/bookings/pass/view-pass";
import { passPath } from "@/lib/core/links";
import type { SearchParams } from "@/lib/web/page-query";
import { titleIfFound } from "@/lib/web/with-not-found";

export interface PassPageProps {
  params: Promise<{ pass: string }>;
  searchParams: SearchParams;
}

export async function loadPass({ params }: PassPageProps) {
  const [{ pass }, language, t] = await Promise.all([params, getLocale(), getTranslations("pass")]);
  const view = await viewPass(appContext(), { pass, language });
  return { pass, path: passPath(language, pass), view, language, t };
}

/** A page's `generateMetadata`. Titles end up in the browser's history, so they name no address. */
export function titled(
  page:
    | "title"
    | `menu.${"extend" | "move" | "drop" | "plate" | "cancel" | "report" | "cannotLeave" | "receipt" | "invoices"}`,
) {
  return async ({ params }: PassPageProps): Promise<Metadata> => {
    const [t, { pass }] = await Promise.all([getTranslations("pass"), params]);
    return titleIfFound(t(page), findByPass(appContext().db, pass));
  };
}
