import type { Server } from "node:http";
import { BlockList, isIPv6, type Socket } from "node:net";
import { networkInterfaces } from "node:os";
import type { Logger } from "@pstdio/host";
import { RpcError } from "@pstdio/rpc";

const WILDCARDS = ["0.0.0.0", "::"];
const LOOPBACK_NAMES = ["127.0.0.1", "localhost", "::1"];

function isLoopback(address: string): boolean {
  const loopback = new BlockList();
  loopback.addSubnet("127.0.0.0", 8);
  loopback.addAddress("::1", "ipv6");
  return loopback.check(address, isIPv6(address) ? "ipv6" : "ipv4");
}

/** Told by a method, because importing `node:tls` would slow the start of every host. */
const hasTls = (server: Server): boolean => "setSecureContext" in server;

/** Whether tokens and keystrokes would cross a network in the clear. */
export function isExposed(server: Server): boolean {
  const bound = server.address();
  return typeof bound === "object" && bound !== null && !isLoopback(bound.address) && !hasTls(server);
}

/**
 * Lists the origins of a server's own pages, with the usual one first. They come from the address that it listens on. A
 * request's `Host` header is never used, because a site that points its name at this machine controls that.
 */
export function ownOrigins(server: Server, hostname: string | undefined): string[] {
  const bound = server.address();
  if (bound === null || typeof bound === "string") return [];
  const names = hostname === undefined || WILDCARDS.includes(hostname) ? [] : [hostname];
  if (WILDCARDS.includes(bound.address)) {
    const interfaces = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
    names.push(...LOOPBACK_NAMES, ...interfaces.map(({ address }) => address));
  } else {
    names.push(bound.address, ...(isLoopback(bound.address) ? LOOPBACK_NAMES : []));
  }
  return originsOf(names, bound.port, hasTls(server));
}

/** Lists the same origins for `noServer`, where only the address that took this connection is known. */
export function localOrigins(connection: Socket): string[] {
  const address = connection.localAddress?.replace(/^::ffff:(?=\d+\.)/, "");
  if (!address) return [];
  return originsOf(
    [address, ...(isLoopback(address) ? LOOPBACK_NAMES : [])],
    connection.localPort,
    "encrypted" in connection,
  );
}

function originsOf(names: string[], port: number | undefined, isTls: boolean): string[] {
  return names
    .map((name) => `${isTls ? "https" : "http"}://${isIPv6(name) ? `[${name}]` : name}:${port}`)
    .filter((url) => URL.canParse(url))
    .map((url) => new URL(url).origin);
}

/** Checks `allowedOrigins`, and spells each one as a browser would send it. */
export function listedOrigins(origins: readonly string[], logger: Logger): string[] {
  return origins.flatMap((origin) => {
    if (origin === "null") {
      logger.warn('The origin "null" is never allowed: any site can make a frame that has it.');
      return [];
    }
    if (!/^[^*]+:\/\/[^*]*$/.test(origin) || !URL.canParse(origin)) {
      const got = JSON.stringify(origin);
      throw new RpcError("invalid", `allowedOrigins must be exact origins such as https://app.example.com, got ${got}`);
    }
    // URL.origin is "null" for an app's own scheme, such as vscode-webview:.
    const { protocol, host } = new URL(origin);
    return [`${protocol}//${host}`];
  });
}
