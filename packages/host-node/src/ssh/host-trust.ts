import { createHash, createHmac } from "node:crypto";
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import type { ServerHostKeyAlgorithm } from "ssh2";
import { contentLines, isUtf16 } from "./key-file.ts";
import type { Settings, SshHostKey } from "./options.ts";

/** The host key algorithms, best first. As in OpenSSH, those that sign with SHA-1 are left out. */
const ALGORITHMS: ServerHostKeyAlgorithm[] = [
  "ssh-ed25519",
  "ecdsa-sha2-nistp256",
  "ecdsa-sha2-nistp384",
  "ecdsa-sha2-nistp521",
  "rsa-sha2-512",
  "rsa-sha2-256",
];

export interface HostTrust {
  /**
   * The algorithms for which a key is known come first, so that a server with several keys presents one that can be
   * checked.
   */
  algorithms: ServerHostKeyAlgorithm[];
  /** Takes a key in SSH's wire format, and rejects with the reason if it is not trusted for this server. */
  check(key: Buffer): Promise<void>;
}

export async function loadHostTrust(settings: Settings): Promise<HostTrust> {
  const { host, port, verifyHostKey } = settings;
  const path = settings.knownHostsFile ?? (verifyHostKey ? undefined : join(homedir(), ".ssh", "known_hosts"));
  const file = path === undefined ? undefined : await readIfPresent(path);
  const listed = file ? knownKeys(file, host, port) : [];
  const trusted = listed.filter(({ isRevoked }) => !isRevoked);
  const isKnown = (algorithm: string): boolean =>
    trusted.some(({ type }) => type === (algorithm.startsWith("rsa-") ? "ssh-rsa" : algorithm));

  return {
    algorithms: [...ALGORITHMS.filter(isKnown), ...ALGORITHMS.filter((algorithm) => !isKnown(algorithm))],
    async check(bytes) {
      const key = describeKey(bytes);
      const shown = `${key.type} ${key.fingerprint}`;
      const isSame = ({ base64 }: KnownKey): boolean => bytes.equals(Buffer.from(base64, "base64"));
      const revoked = listed.find((known) => known.isRevoked && isSame(known));
      if (revoked) throw new Error(`its host key (${shown}) is revoked on line ${revoked.line} of ${path}`);
      if (trusted.some(isSame)) return;
      const other = trusted.find(({ type }) => type === key.type) ?? trusted[0];
      if (other) {
        throw new Error(
          `its host key has changed to ${shown}, so this may be another machine. If the change is expected, replace line ${other.line} of ${path}`,
        );
      }
      if (!verifyHostKey) {
        throw new Error(`its host key (${shown}) is unknown: ${path} ${file ? "does not list it" : "does not exist"}`);
      }
      if ((await verifyHostKey(key)) !== true) throw new Error(`verifyHostKey refused its host key (${shown})`);
    },
  };
}

async function readIfPresent(path: string): Promise<Uint8Array | undefined> {
  const file = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return undefined;
    throw new Error(`cannot read ${path} (${error.code})`);
  });
  if (file && isUtf16(file)) throw new Error(`${path} is UTF-16 or binary. Save it as UTF-8 text`);
  return file;
}

function describeKey(bytes: Buffer): SshHostKey {
  return {
    type: bytes.toString("latin1", 4, 4 + bytes.readUInt32BE(0)),
    base64: bytes.toString("base64"),
    fingerprint: `SHA256:${createHash("sha256").update(bytes).digest("base64").replace(/=+$/, "")}`,
  };
}

interface KnownKey {
  type: string;
  base64: string;
  isRevoked: boolean;
  line: number;
}

/** Finds the keys that a `known_hosts` file lists for one server. As in OpenSSH, a malformed line is skipped. */
function knownKeys(file: Uint8Array, host: string, port: number): KnownKey[] {
  const name = port === 22 ? host : `[${host}]:${port}`;
  return contentLines(file).flatMap(({ text, number }) => {
    const fields = text.split(/\s+/);
    const marker = text.startsWith("@") ? fields.shift() : undefined;
    const [hosts, type, base64] = fields;
    const isRevoked = marker === "@revoked";
    // Skip `@cert-authority` lines too. They apply only to certificates, which ssh2 does not ask for.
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
