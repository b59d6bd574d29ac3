import type { Platform } from "@/lib/platform/context";
import type { Payments } from "@/lib/stripe/payments";

/** Enough to read and change bookings. */
export type Store = Pick<Platform, "db" | "clock">;

export type PaymentContext = Pick<Platform, "db" | "clock" | "settings" | "log"> & { payments: Payments };
