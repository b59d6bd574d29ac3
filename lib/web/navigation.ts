import type { Messages } from "@/lib/platform/translator";

interface Destination {
  /** Without the language. */
  path: string;
  label: keyof Messages["navigation"];
}

export const headerNavigation: Destination[] = [
  // In the order shown.
  { path: "", label: "findParking" },
  { path: "/owner", label: "rentOut" },
  { path: "/bookings", label: "myBookings" },
  { path: "/assistants", label: "assistants" },
];

export const footerNavigation: Destination[] = [
  // In the order shown.
  { path: "", label: "findParking" },
  { path: "/owner", label: "rentOut" },
  { path: "/bookings", label: "myBookings" },
  { path: "/assistants", label: "assistants" },
  { path: "/account", label: "account" },
  { path: "/contact", label: "contact" },
  { path: "/terms", label: "terms" },
  { path: "/privacy", label: "privacy" },
  { path: "/credits", label: "credits" },
  { path: "/staff", label: "staff" },
];

/** The tabs of the owner area. */
export const ownerNavigation: Destination[] = [
  // In the order shown.
  { path: "/owner", label: "mySpots" },
  { path: "/owner/calendar", label: "calendar" },
  { path: "/owner/bookings", label: "ownerBookings" },
  { path: "/owner/earnings", label: "earnings" },
  { path: "/owner/spreadsheet", label: "spreadsheet" },
  { path: "/account", label: "account" },
];
