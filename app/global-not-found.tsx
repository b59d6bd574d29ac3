import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import { NotFound } from "@/components/ui/not-found";
import { SiteFrame } from "./site-frame";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("site"))("notFound") };
}

/** For a path that matches no page. */
export default function GlobalNotFound() {
  return (
    <SiteFrame>
      <NotFound reason="general" />
    </SiteFrame>
  );
}
