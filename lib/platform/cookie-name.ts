/** Every cookie of ours has this in its name. The busiest pages are shown no others. */
export const cookiePrefix = "oprit";

export type CookieName = `${typeof cookiePrefix}_${string}`;
