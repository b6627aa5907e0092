import { RpcError } from "@pstdio/rpc";
import { checkInteger, type Timeouts, timeoutsFrom } from "../remote/timeouts.ts";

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

export type Settings = SshProviderOptions & Timeouts & { port: number };

export function settingsFrom(options: SshProviderOptions): Settings {
  const { port = 22 } = options;
  for (const name of ["host", "username"] as const) {
    if (typeof options[name] !== "string" || !options[name]) {
      throw new RpcError("invalid", `${name} must be a string that is not empty`);
    }
  }
  checkInteger("port", port, 65_535);
  return { ...options, ...timeoutsFrom(options), host: options.host.toLowerCase(), port };
}

export function addressOf({ username, host, port }: Settings): string {
  return `${username}@${host.includes(":") ? `[${host}]` : host}:${port}`;
}
