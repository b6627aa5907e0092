import { existsSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const packages = new URL("packages/", import.meta.url);

/** Points each entry point at its source, so a test sees an edit without a build. */
export const alias = readdirSync(packages).flatMap((folder) => {
  const { name, exports = {} } = JSON.parse(readFileSync(new URL(`${folder}/package.json`, packages), "utf8"));
  return Object.keys(exports).flatMap((subpath) => {
    const source = [`${subpath}.ts`, `${subpath}/index.ts`]
      .map((file) => fileURLToPath(new URL(`${folder}/src/${file}`, packages)))
      .find((file) => existsSync(file));
    return source ? [{ find: new RegExp(`^${name}${subpath.slice(1)}$`), replacement: source }] : [];
  });
});

export default defineConfig(({ mode }) => {
  const soak = mode === "soak";
  return {
    resolve: { alias },
    test: {
      include: [`{packages/*/,examples/*/,}test/**/*${soak ? ".soak" : ""}.test.{ts,tsx}`],
      globalSetup: "test/support/empty-home.ts",
      env: { SOAK: soak ? "1" : "" },
      // These only end a hang: no test passes or fails on speed.
      testTimeout: soak ? 1_200_000 : 60_000,
      hookTimeout: 120_000,
      expect: { poll: { timeout: 20_000, interval: 10 } },
      maxWorkers: 3,
    },
  };
});
