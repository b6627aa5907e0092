import type { FarKeeperOption } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { checkInteger, type Timeouts, timeoutsFrom } from "../remote/timeouts.ts";

/**
 * A server, and how to log in to it. `~/.ssh/config` is not read.
 *
 * The key, the agent and the password are tried in that order, each when the server offers it. A device that asks for
 * nothing needs none of them.
 */
export interface SshProviderOptions {
  /** The server's name or address. */
  host: string;
  /** The server's port. The default is 22. */
  port?: number;
  /** The user to log in as. */
  username: string;
  /**
   * The contents of a private key file, not its path. It may be an OpenSSH key, a PEM key, or an RSA or ECDSA key in
   * PKCS#8. If the key cannot be used, `sshProvider` throws `invalid` at once.
   */
  privateKey?: string | Uint8Array;
  /** The passphrase of an encrypted `privateKey`. */
  passphrase?: string;
  /** The socket of an SSH agent, usually `process.env.SSH_AUTH_SOCK`. It is never forwarded. */
  agent?: string;
  /** The user's password. It also answers a hidden keyboard-interactive prompt, unless that prompt asks for a code. */
  password?: string;
  /**
   * The path of a `known_hosts` file, which is read at each login and never written. The default is
   * `~/.ssh/known_hosts`, but with `verifyHostKey` there is no default.
   *
   * An unknown, changed or revoked host key is refused before any credential is sent. Certificates (`@cert-authority`)
   * are not supported.
   */
  knownHostsFile?: string;
  /**
   * Decides whether to trust a host that `knownHostsFile` does not list. Only `true` accepts it. This cannot overrule a
   * file that says the key has changed or is revoked.
   */
  verifyHostKey?(key: SshHostKey): boolean | Promise<boolean>;
  /**
   * The time in milliseconds that the server has for a login, or to start a program. The time spent in `verifyHostKey`
   * does not count. The default is 20,000.
   */
  timeoutMs?: number;
  /**
   * The time in milliseconds between probes of the link. After three unanswered probes in a row, its sessions fail. The
   * default is 10,000.
   */
  keepaliveMs?: number;
  /**
   * Runs a `background` grant's sessions and temporary shells in a keeper on the server, so that they outlive every
   * host. That needs Node and `pstdio-term` there. Give `{ command }` if `pstdio-term stdio` does not start it.
   */
  keeper?: FarKeeperOption;
}

/** The key that a server has presented. */
export interface SshHostKey {
  /** The kind of key, such as `"ssh-ed25519"`. */
  type: string;
  /** The key itself, in the form that `known_hosts` uses. */
  base64: string;
  /** The fingerprint as `ssh-keygen -l` prints it, which starts with `SHA256:`. */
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
