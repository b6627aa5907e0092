import { providerChecks } from "@pstdio/host-mock/conformance";
import { sshProvider } from "@pstdio/host-node/ssh";
import { describe, test } from "vitest";
import { sshd, startLink, startSshd } from "../support/sshd.ts";

describe.skipIf(!sshd)("the SSH provider", () => {
  const checks = providerChecks({
    async setUp() {
      const server = await startSshd();
      const link = await startLink(server.options.port);
      const verifyHostKey = ({ base64 }) => server.hostKeys[0].publicKey.endsWith(base64);
      return { server, link, provider: sshProvider({ ...server.options, port: link.port, verifyHostKey }) };
    },
    unplug: ({ link }) => link.cut(),
    async tearDown({ server, link, provider }) {
      await provider.dispose();
      link.stop();
      await server.stop();
    },
  });
  for (const { name, run } of checks) test(name, run);
});
