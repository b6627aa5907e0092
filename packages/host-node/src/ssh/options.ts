import { RpcError } from "@pstdio/rpc";

export interface SshProviderOptions {
  host: string;
  /** 22 unless given. */
  port?: number;
  username: string;
  /** The contents of a private key file, not its path. */
  privateKey?: string | Uint8Array;
  /** Unlocks `privateKey`. */
  passphrase?: string;
  /** The socket of an SSH agent, usually `process.env.SSH_AUTH_SOCK`. It is never forwarded. */
  agent?: string;
  password?: string;
  /** Read at each login, and never written. The default is `~/.ssh/known_hosts`, or no file with `verifyHostKey`. */
  knownHostsFile?: string;
  /** Decides on a host that `knownHostsFile` does not list. Only `true` accepts it. */
  verifyHostKey?(key: SshHostKey): boolean | Promise<boolean>;
  /** How long the server has for a login or to start a program, not counting `verifyHostKey`. 20,000 unless given. */
  timeoutMs?: number;
  /** How often a quiet link is probed. Three unanswered probes in a row mean that it is dead. 10,000 unless given. */
  keepaliveMs?: number;
}

/** The key that a server has presented. */
export interface SshHostKey {
  /** Such as `"ssh-ed25519"`. */
  type: string;
  /** The key as `known_hosts` has it. */
  base64: string;
  /** `"SHA256:…"`, as `ssh-keygen -l` prints it. */
  fingerprint: string;
}

export type Settings = SshProviderOptions & { port: number; timeoutMs: number; keepaliveMs: number };

/** Enough for a slow link and a server that looks its users up elsewhere. */
const DEFAULT_TIMEOUT_MS = 20_000;
/** Finds a dead link within a minute, and keeps a NAT's entry fresh. */
const DEFAULT_KEEPALIVE_MS = 10_000;
/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export function settingsFrom(options: SshProviderOptions): Settings {
  const { port = 22, timeoutMs = DEFAULT_TIMEOUT_MS, keepaliveMs = DEFAULT_KEEPALIVE_MS } = options;
  for (const name of ["host", "username"] as const) {
    if (typeof options[name] !== "string" || !options[name]) {
      throw new RpcError("invalid", `${name} must be a string that is not empty`);
    }
  }
  checkInteger("port", port, 65_535);
  checkInteger("timeoutMs", timeoutMs, LONGEST_TIMER_MS);
  checkInteger("keepaliveMs", keepaliveMs, LONGEST_TIMER_MS);
  return { ...options, host: options.host.toLowerCase(), port, timeoutMs, keepaliveMs };
}

function checkInteger(name: string, value: number, most: number): void {
  if (Number.isInteger(value) && value >= 1 && value <= most) return;
  throw new RpcError("invalid", `${name} must be an integer from 1 to ${most}, got ${JSON.stringify(value)}`);
}

export function addressOf({ username, host, port }: Settings): string {
  return `${username}@${host.includes(":") ? `[${host}]` : host}:${port}`;
}
