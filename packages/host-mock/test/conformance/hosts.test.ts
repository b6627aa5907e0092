import { randomUUID } from "node:crypto";
import { createMockHost } from "@pstdio/host-mock";
import { hostChecks } from "@pstdio/host-mock/conformance";
import { createNodeHost, serve } from "@pstdio/host-node";
import { connectToServer } from "@pstdio/sdk";
import { describe } from "vitest";
import { WebSocket } from "ws";
import { testAll } from "../../../../test/support/conformance.ts";

describe("the mock host", () => {
  function setUp(provider) {
    const host = createMockHost();
    function connect(grant) {
      const guest = host.connect(grant);
      guest.bind(provider);
      return guest;
    }
    return { connect, dispose: host.dispose };
  }
  testAll(hostChecks({ setUp }));
});

describe("the Node host", () => testAll(hostChecks({ setUp: (provider) => createNodeHost({ provider }) })));

describe("the Node host through serve", () => {
  async function setUp(provider) {
    const host = createNodeHost({ provider });
    const grants = new Map();
    const server = await serve(host, { authenticate: async (token) => grants.get(token) ?? null });
    return {
      connect(grant) {
        const token = randomUUID();
        grants.set(token, grant);
        return { peer: connectToServer(server.url, { token, WebSocket }) };
      },
      dispose: () => server.close().then(host.dispose),
    };
  }
  testAll(hostChecks({ setUp, lacks: ["bind", "revoke"] }));
});
