import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import * as contract from "@pstdio/contract";
import * as conformance from "@pstdio/host-mock/conformance";
import { ptyProvider } from "@pstdio/host-node";
import { transformSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { syntheticRig, testAll } from "../../../../test/support/conformance.ts";

const { providerChecks } = conformance;

describe("the PTY provider", () => testAll(providerChecks({ setUp: () => ({ provider: ptyProvider() }) })));

describe("the synthetic provider", () => testAll(providerChecks(syntheticRig())));

describe("the synthetic provider with a fixed size", () =>
  testAll(providerChecks({ ...syntheticRig({ fixedSize: true }), lacks: ["resize"] })));

describe("the provider in docs/adapters.md, on that page's rig", () => {
  const page = readFileSync(new URL("../../../../docs/adapters.md", import.meta.url), "utf8");
  const [provider, rig] = [...page.matchAll(/^```ts\n(.*?)^```/gms)].map(([, code]) => code);
  const modules = {
    "@pstdio/contract": contract,
    "@pstdio/host-mock/conformance": conformance,
    "node:test": { test: test.concurrent },
  };
  const { code } = transformSync(provider + rig.replace(/^declare .*|^import .*("node:events"|Provider }).*/gm, ""), {
    loader: "ts",
    format: "cjs",
  });
  new Function("require", "module", code)((name) => modules[name] ?? createRequire(import.meta.url)(name), {});

  test("takes under 50 lines", () => expect(provider.split("\n").length).toBeLessThan(50));
});
