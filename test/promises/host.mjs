// A host of the build in the given folder. It reads a secret, prints its address, and quits when its input ends.
// A token is that secret and the grant that the guest wants.
import { once } from "node:events";
import { createRequire } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";

const [folder, options] = process.argv.slice(2);
const { createNodeHost, serve } = createRequire(join(folder, "package.json"))("@pstdio/host-node");

const input = createInterface(process.stdin);
const ended = once(input, "close");
const [secret] = await once(input, "line");

const host = createNodeHost(JSON.parse(options));
const server = await serve(host, {
  async authenticate(token) {
    const [given, grant] = token.split(".");
    return given === secret ? JSON.parse(Buffer.from(grant, "base64url")) : null;
  },
});
console.log(server.url);

await ended;
await server.close();
await host.dispose();
