import { existsSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defaultExclude, defineConfig } from "vitest/config";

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

/** These measure their own process or change what is in it. The rest share one, which saves loading every package again. */
// biome-ignore format: one line for each reason
const NEED_OWN_PROCESS = [
  "volume.soak", "mixed.soak", "exec.soak", "pty.soak", "store.soak", "detector",
  "idle.soak", "memory.soak", "read.soak", "same-as-c.soak", "status-reports.soak", "timeline.soak",
  "exec", "pty/channel", "pty/io", "pty/lifetime", "restricted-proc.slow",
  "peer", "costly-output.slow", "time-shares", "costly-output", "react-18", "jsdom",
];

/** What `npm test` leaves to `npm run test:all`. */
const SLOW = ["**/*.{slow,soak}.test.{ts,tsx}", "test/{faults,packaging}/**"];

/** What runs on macOS and Windows. The other tests drive Linux's programs, or read its `/proc`. */
const PORTABLE = [
  "test/portable/*.test.ts",
  "packages/{contract,rpc}/test/**/!(frame).test.ts",
  "packages/ui-terminal/test/{session,terminal}/*.test.ts",
];

const filesNamed = (name: string): string => `{packages/*/,examples/*/,}test/**/${name}.test.{ts,tsx}`;

export default defineConfig(({ mode }) => {
  // Not with `extends`, which would read this file again without the mode.
  const project = (test: object): object => ({
    resolve: { alias },
    test: {
      env: { SOAK: mode === "soak" ? "1" : "" },
      // These only end a hang: no test passes or fails on speed.
      testTimeout: 60_000,
      hookTimeout: 120_000,
      expect: { poll: { timeout: 20_000, interval: 10 } },
      restoreMocks: true,
      ...test,
    },
  });
  const own = NEED_OWN_PROCESS.map(filesNamed);
  const real = filesNamed("*.real");
  const exclude = [...defaultExclude, real, ...(mode === "quick" ? SLOW : [])];
  const linux = [
    project({ name: "own", include: own, exclude }),
    project({ name: "shared", include: [filesNamed("*")], exclude: [...exclude, ...own], isolate: false }),
  ];
  const projects =
    {
      soak: [project({ name: "soak", include: [filesNamed("*.soak")], testTimeout: 1_200_000 })],
      // Heavy programs run one at a time, and a hook may have to download one.
      real: [
        project({
          name: "real",
          include: [real],
          fileParallelism: false,
          testTimeout: 300_000,
          hookTimeout: 1_200_000,
        }),
      ],
    }[mode] ?? (process.platform === "linux" ? linux : [project({ name: "portable", include: PORTABLE })]);
  const globalSetup = ["test/support/empty-home.ts", "test/support/system-packages.ts"];
  return { test: { projects, globalSetup, maxWorkers: 3 } };
});
