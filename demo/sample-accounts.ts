import type { Role } from "@/lib/core/actor";

/** Sign in to the demo with this address to see an owner's side. */
export const sampleOwnerEmail = "owner@example.com";

/** Sign in to the demo with these addresses to see the console. */
export const sampleStaffEmail = (role: Role) => `${role}@example.com`;

/** Ask for this address's bookings to get the passes of a weekly and a monthly stay. */
export const sampleCommuterEmail = "commuter@example.com";
