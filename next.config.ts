import { realpathSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { NextConfig } from "next";
import createNextIntlPlugin from "next-intl/plugin";

// Turbopack reads nothing outside its root, and an installed Mitjul's packages are symlinks to another directory.
const [packages = ""] = realpathSync(join(import.meta.dirname, "node_modules/next")).split("/node_modules/");
let root = import.meta.dirname;
while (relative(root, packages || "/").startsWith("..")) root = dirname(root);

const config: NextConfig = {
  poweredByHeader: false,
  // The development server would otherwise write AGENTS.md.
  agentRules: false,
  // It would also log server actions' arguments, which include passwords and notes.
  logging: { serverFunctions: false },
  // `.ci/run` checks types; a user's first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  serverExternalPackages: ["pg-boss", "garu-ko"],
  turbopack: { root },
  experimental: {
    // The buffer limit for a page request. It exceeds a server action's 1 MB, so a truncated body is always rejected.
    proxyClientMaxBodySize: "2mb",
    // Each of these shortens the first start.
    turbopackFileSystemCacheForBuild: false,
    turbopackSourceMaps: false,
    optimizePackageImports: ["radix-ui"],
  },
  headers: async () => [
    {
      source: "/:path*",
      headers: [
        { key: "Permissions-Policy", value: "camera=(), microphone=(), geolocation=()" },
        { key: "Cross-Origin-Opener-Policy", value: "same-origin" },
        { key: "X-Frame-Options", value: "DENY" },
        { key: "X-Content-Type-Options", value: "nosniff" },
        { key: "Referrer-Policy", value: "same-origin" },
      ],
    },
  ],
};

export default createNextIntlPlugin("./app/server/i18n.ts")(config);
