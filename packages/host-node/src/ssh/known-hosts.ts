import { createHmac } from "node:crypto";
import { contentLines } from "./key-file.ts";

export interface KnownKey {
  type: string;
  base64: string;
  isRevoked: boolean;
  line: number;
}

/** The keys that a `known_hosts` file lists for one server. As in OpenSSH, a line that makes no sense is skipped. */
export function knownKeys(file: Uint8Array, host: string, port: number): KnownKey[] {
  const name = port === 22 ? host : `[${host}]:${port}`;
  return contentLines(file).flatMap(({ text, number }) => {
    const fields = text.split(/\s+/);
    const marker = text.startsWith("@") ? fields.shift() : undefined;
    const [hosts, type, base64] = fields;
    const isRevoked = marker === "@revoked";
    // An authority vouches only for certificates, which ssh2 does not ask for.
    if (!hosts || !type || !base64 || (marker && !isRevoked)) return [];
    // A key that is revoked for a host is revoked on each of its ports.
    const applies = lists(hosts, name) || (isRevoked && lists(hosts, host));
    return applies ? [{ type, base64, isRevoked, line: number }] : [];
  });
}

function lists(hosts: string, name: string): boolean {
  if (hosts.startsWith("|1|")) {
    const [salt = "", hash] = hosts.slice(3).split("|");
    return createHmac("sha1", Buffer.from(salt, "base64")).update(name).digest("base64") === hash;
  }
  const matching = hosts.split(",").filter((pattern) => matches(pattern.replace(/^!/, ""), name));
  return matching.length > 0 && !matching.some((pattern) => pattern.startsWith("!"));
}

function matches(pattern: string, name: string): boolean {
  const source = pattern
    .replace(/[^\w*?]/g, "\\$&")
    .replaceAll("?", ".")
    .replace(/\*+/g, ".*");
  return new RegExp(`^${source}$`, "i").test(name);
}
