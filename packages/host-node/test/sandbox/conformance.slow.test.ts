import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { providerChecks } from "@pstdio/host-mock/conformance";
import { sandboxProvider } from "@pstdio/host-node/sandbox";
import { describe, test } from "vitest";
import { bwrap, killSandboxOn } from "../support/sandboxes.ts";

describe.skipIf(!bwrap)("the sandbox provider", () => {
  const checks = providerChecks({
    async setUp() {
      const root = mkdtempSync(join(tmpdir(), "pstdio-sandbox-"));
      return { root, provider: sandboxProvider({ root }) };
    },
    unplug: ({ root }) => killSandboxOn(root),
    async tearDown({ root, provider }) {
      await provider.dispose();
      rmSync(root, { recursive: true });
    },
  });
  for (const { name, run } of checks) test(name, run);
});
