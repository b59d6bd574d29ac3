import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { NotFound } from "@/components/ui/not-found";
import { isAppError } from "@/lib/core/app-error";
import { setPageStatus } from "./next-internals";

/** A page that answers a `not_found` error with a 404 that can be read without scripts. */
export function withNotFound<Props>(
  render: (props: Props) => Promise<ReactNode>,
  message: ReactNode = <NotFound reason="general" />,
) {
  return async (props: Props) => {
    try {
      return await render(props);
    } catch (error) {
      if (!isAppError(error, "not_found")) throw error;
      setPageStatus(404);
      return message;
    }
  };
}

/** The tab title of such a page, given the look-up of what it shows. Any other failure is for the page to report. */
export async function titleIfFound(title: string, lookUp: Promise<unknown>): Promise<Metadata> {
  const isMissing = await lookUp.then(
    () => false,
    (error) => isAppError(error, "not_found"),
  );
  return { title: isMissing ? (await getTranslations("site"))("notFound") : title };
}
