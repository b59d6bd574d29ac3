import type { Metadata } from "next";
import { getLocale, getTranslations } from "next-intl/server";
import { LegalPage } from "@/components/ui/legal-page";
import { getPrivacyNotice } from "@/lib/legal/legal-documents";
import { publicContext } from "@/lib/public-context";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("navigation"))("privacy") };
}

export default async function PrivacyPage() {
  return <LegalPage {...getPrivacyNotice(publicContext(), await getLocale())} />;
}
