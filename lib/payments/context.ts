import type { Platform } from "@/lib/platform/context";
import type { Payments } from "@/lib/stripe/payments";

export type PaymentContext = Pick<Platform, "db" | "clock" | "settings" | "log"> & { payments: Payments };
