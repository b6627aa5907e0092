import { defineConfig } from "tsup";

// The two builds run at once and one's folder is inside the other's, so neither may clean.
export default defineConfig([
  { entry: ["src/bin.ts"], format: "esm", target: "node20", removeNodeProtocol: false },
  {
    entry: ["web/dashboard.tsx", "web/extension.tsx"],
    outDir: "dist/web",
    publicDir: "web/public",
    tsconfig: "web/tsconfig.json",
    // Classic scripts: a sandboxed frame's origin is opaque, so a module would need CORS.
    format: "iife",
    outExtension: () => ({ js: ".js" }),
    platform: "browser",
    target: "es2022",
    env: { NODE_ENV: "production" },
    minify: true,
  },
]);
