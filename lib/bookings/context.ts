import type { Payments } from "@/lib/payments/payments";
import type { Platform } from "@/lib/platform/context";

/** Enough to read and change bookings. */
export type Store = Pick<Platform, "db" | "clock">;

export type PaymentContext = Pick<Platform, "db" | "clock" | "settings" | "log"> & { payments: Payments };
