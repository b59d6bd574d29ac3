import type { Role } from "@/lib/core/actor";

/** Sign in to the demo with these addresses to see the console. */
export const sampleStaffEmail = (role: Role) => `${role}@example.com`;
