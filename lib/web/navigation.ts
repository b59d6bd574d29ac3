import type { Messages } from "@/lib/platform/translator";

interface Destination {
  /** Without the language. */
  path: string;
  label: keyof Messages["navigation"];
}

export const headerNavigation: Destination[] = [
  // In the order shown.
  { path: "", label: "findParking" },
  { path: "/assistants", label: "assistants" },
];

export const footerNavigation: Destination[] = [
  // In the order shown.
  { path: "", label: "findParking" },
  { path: "/assistants", label: "assistants" },
  { path: "/credits", label: "credits" },
];
