import { useTranslations } from "next-intl";
import { usePageLinks } from "@/components/ui/page-links";
import { Tabs } from "@/components/ui/tabs";

const pages = {
  mySpots: "/owner",
  calendar: "/owner/calendar",
  ownerBookings: "/owner/bookings",
  earnings: "/owner/earnings",
  invoices: "/owner/invoices",
  tax: "/owner/tax",
  spreadsheet: "/owner/spreadsheet",
  account: "/account",
};

export function OwnerNavigation() {
  return <Tabs label={useTranslations("navigation")("ownerArea")} tabs={usePageLinks(pages)} />;
}
