import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { dirname, join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { systemProgram } from "../../../../test/support/system.ts";
import { tempFolder } from "./local-sessions.ts";
import { open } from "./ssh-channels.ts";

export const openssl = systemProgram("openssl");

/**
 * An API server behind TLS that notes who asks, and then says that the account may do nothing. Its one certificate also
 * serves as the authority, and as a client's. It answers 401 to the tokens in `revoked`. The test gets an empty home.
 */
export async function tlsCluster() {
  const folder = tempFolder();
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=holder";
  execFileSync(openssl, [...request.split(" "), "-addext", "subjectAltName=IP:127.0.0.1"], {
    cwd: folder,
    stdio: "pipe",
  });
  const [cert, key] = ["cert", "key"].map((name) => readFileSync(join(folder, name), "utf8"));
  const requests = [];
  const revoked = new Set();
  const tls = { cert, key, ca: cert, requestCert: true, rejectUnauthorized: false };
  const server = createServer(tls, ({ url, headers, socket }, response) => {
    const token = headers.authorization?.replace("Bearer ", "");
    requests.push({ url, who: token ?? socket.getPeerCertificate().subject?.CN });
    response.writeHead(revoked.has(token) ? 401 : 403).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  vi.stubEnv("HOME", folder);
  vi.stubEnv("KUBERNETES_SERVICE_HOST", "");
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close().closeAllConnections();
  });

  /** Writes a file, and gives its path. */
  function write(name, content) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content.constructor === Object ? JSON.stringify(content) : content, { mode: 0o700 });
    return path;
  }
  return { folder, cert, key, requests, revoked, write, origin: `https://127.0.0.1:${server.address().port}` };
}

/** Opens a program as far as this server lets it, which takes two requests. */
export const reachCluster = (provider) => expect(open(provider)).rejects.toThrow(/refused to run a program.*Forbidden/);
