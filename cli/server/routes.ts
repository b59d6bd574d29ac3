/** Who gives way to whom when the server cannot do it all, the last to give way first. */
export const urgencies = ["booked", "buying", "working", "browsing"] as const;
export type Urgency = (typeof urgencies)[number];

export interface Route {
  /** Its label in the metrics. */
  name: string;
  /** Without one, it never waits and is never refused as too much. */
  urgency?: Urgency;
}

/** A page's path, with or without its language. */
const page = (path: string) => `(/[a-z]{2})?${path}`;

const route = (name: string, urgency: Urgency | undefined, paths: string[], method?: string) => ({
  name,
  urgency,
  method,
  pattern: new RegExp(`^(${paths.join("|")})(/|$)`),
});

/** The first that fits counts. */
const routes = [
  route("health", undefined, ["/api/health"]),
  route("webhook", "booked", ["/api/stripe"]),
  route("return", "booked", [page("/checkout")]),
  route("pass", "booked", [page("/bookings/[^/]+"), "/api/v1/bookings", "/api/threads"]),
  // The booking form is sent to the spot's own page.
  route("checkout", "buying", [page("/spots/[^/]+$"), "/api/v1/checkouts"], "POST"),
  // A page that was served, a pass too, is of little use without its styles and scripts.
  route("file", "working", ["/_next/static"]),
  route("owner", "working", [page("/owner"), "/api/(owner|uploads|calendars)"]),
  route("staff", "working", [page("/staff"), "/api/cases", "/mcp/(support|finance)"]),
  route("account", "working", [page("/(sign-in|account|connect|bookings)"), "/api/(auth|account)"]),
  route("results", "browsing", [page("/search")]),
  route("spot", "browsing", [page("/spots")]),
  route("photo", "browsing", ["/photos"]),
  route("mcp", "browsing", ["/mcp"]),
  route("api", "browsing", ["/api"]),
  route("home", "browsing", [page("/?$")]),
];

const other: Route = { name: "other", urgency: "browsing" };

export function routeOf(method: string | undefined, pathname: string): Route {
  return routes.find((each) => (each.method ?? method) === method && each.pattern.test(pathname)) ?? other;
}
