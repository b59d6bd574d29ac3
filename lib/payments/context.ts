import type { Platform } from "@/lib/platform/context";
import type { StripeGateway } from "@/lib/stripe/gateway";

export type PaymentContext = Pick<Platform, "db" | "clock" | "settings" | "log"> & { stripe: StripeGateway };
