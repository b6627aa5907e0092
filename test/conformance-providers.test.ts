import { providerChecks } from "@pstdio/host-mock/conformance";
import { ptyProvider } from "@pstdio/host-node";
import { describe, test } from "vitest";

describe("the PTY provider", () => {
  for (const { name, run } of providerChecks({ setUp: () => ({ provider: ptyProvider() }) })) test(name, run);
});
