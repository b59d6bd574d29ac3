import type { NextConfig } from "next";
import { PHASE_PRODUCTION_SERVER } from "next/constants.js";

// Next salts the ids of server actions with this, by default anew for each build, and then no form that is open
// during an upgrade could be sent. Its other use is to encrypt what inline actions close over: there are none.
process.env.NEXT_SERVER_ACTIONS_ENCRYPTION_KEY = btoa("Action ids outlive each release.");

const config: NextConfig = {
  // Next would guess the root from the lock files above it, and warn where there are several.
  turbopack: { root: import.meta.dirname },
  // Next leaves these out of its bundles and reaches them through links, which `npm pack` drops.
  transpilePackages: ["pg", "pino"],
  // The type checker is its own step in CI, which keeps the first `npm run demo` short.
  typescript: { ignoreBuildErrors: true },
  // Photos are resized when they are stored, so Next's optimiser would only be one more entry point to guard.
  // Even so it would make its cache in the package's folder, which may be read-only.
  images: { unoptimized: true, maximumDiskCacheSize: 0 },
  // Next would stream metadata into the body, for a script to move, unless it knew the reader as a robot.
  htmlLimitedBots: /.*/,
  poweredByHeader: false,
  agentRules: false,
  devIndicators: false,
  allowedDevOrigins: ["127.0.0.1"],
  experimental: {
    globalNotFound: true,
    mcpServer: false,
    // Neither is worth its time: the package ships no maps, and CI starts each build afresh.
    serverSourceMaps: false,
    turbopackFileSystemCacheForBuild: !process.env.CI,
  },
  // These addresses hold a secret. "no-referrer" would blank the Origin that Next checks on a plain form post.
  headers: () =>
    ["/:language/bookings/:pass+", "/:language/checkout/return"].map((source) => ({
      source,
      headers: [
        { key: "Referrer-Policy", value: "same-origin" },
        { key: "X-Robots-Tag", value: "noindex, nofollow, noarchive" },
      ],
    })),
  logging: { incomingRequests: { ignore: [/\/(bookings|checkout|calendars)\//] }, serverFunctions: false },
};

export default async function configure(phase: string): Promise<NextConfig> {
  // The plugin only instructs the bundler, and would load its compiler into a running server.
  if (phase === PHASE_PRODUCTION_SERVER) return config;
  const { default: createNextIntlPlugin } = await import("next-intl/plugin");
  return createNextIntlPlugin("./lib/web/i18n-request.ts")(config);
}
