import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { Readable } from "node:stream";
import type { Cluster } from "@kubernetes/client-node";
import { onAbort } from "@pstdio/plumbing/async";
import { messageOf } from "@pstdio/plumbing/errors";
import { RpcError } from "@pstdio/rpc";
import { withinTime } from "../remote/timeouts.ts";

// The official client starts a plugin for each waiting request, gives it no KUBERNETES_EXEC_INFO, and never stops it.

/** Far more than a token or a chain of certificates takes. */
const MAX_ANSWER_CHARS = 1024 * 1024;
/** Enough for the last few lines of a plugin's complaint. */
const MAX_COMPLAINT_CHARS = 1000;

/** A user's `exec` entry. */
export interface PluginSettings {
  command: string;
  args?: string[] | null;
  env?: { name: string; value: string }[] | null;
  apiVersion?: string;
  installHint?: string;
  interactiveMode?: string;
  provideClusterInfo?: boolean;
}

/** The `status` of a plugin's answer. */
export interface Credential {
  token?: string;
  clientCertificateData?: string;
  clientKeyData?: string;
  expirationTimestamp?: string;
}

interface PluginSetup {
  settings: PluginSettings;
  cluster: Cluster;
  pluginConfig: unknown;
  timeoutMs: number;
}

const pluginsInUse = new Map<string, WeakRef<CredentialPlugin>>();

/** An app has a provider for each pod. Those whose plugin would run in the very same way share its runs. */
export function credentialPlugin(setup: PluginSetup): CredentialPlugin {
  for (const [key, plugin] of pluginsInUse) if (!plugin.deref()) pluginsInUse.delete(key);
  const env = { ...process.env };
  const key = JSON.stringify([setup, env]);
  const plugin = pluginsInUse.get(key)?.deref() ?? new CredentialPlugin(setup, env);
  pluginsInUse.set(key, new WeakRef(plugin));
  return plugin;
}

/** Runs a plugin once for all who wait, and keeps its answer until it expires or is refused. No failure is kept. */
export class CredentialPlugin {
  readonly #setup: PluginSetup;
  readonly #env: NodeJS.ProcessEnv;
  #kept: Credential | undefined;
  #running: Promise<Credential> | undefined;

  constructor(setup: PluginSetup, env: NodeJS.ProcessEnv) {
    this.#setup = setup;
    this.#env = env;
  }

  async credential(): Promise<Credential> {
    if (this.#kept && !isExpired(this.#kept)) return this.#kept;
    this.#running ??= this.#run()
      .then((credential) => (this.#kept = credential))
      .finally(() => {
        this.#running = undefined;
      });
    return this.#running;
  }

  /** Drops a credential that the server has refused, unless a newer one has already taken its place. */
  forget(credential: Credential): void {
    if (this.#kept === credential) this.#kept = undefined;
  }

  async #run(): Promise<Credential> {
    const { settings, timeoutMs } = this.#setup;
    const label = `The credential plugin ${settings.command}`;
    const finished = new AbortController();
    const answer = this.#output(finished.signal)
      .then(credentialIn)
      .catch((error) => {
        const hint = error.code === "ENOENT" && settings.installHint ? `. ${settings.installHint}` : "";
        throw new RpcError("unavailable", `${label} failed: ${messageOf(error)}${hint}`);
      });
    return withinTime(timeoutMs, `${label} did not answer`, answer).finally(() => finished.abort());
  }

  async #output(signal: AbortSignal): Promise<string> {
    const { command, args, env, interactiveMode } = this.#setup.settings;
    if (interactiveMode === "Always") throw new Error("its interactiveMode is Always, and a host cannot give it input");
    const child = spawn(command, args ?? [], {
      env: {
        ...this.#env,
        ...Object.fromEntries(env?.map(({ name, value }) => [name, value]) ?? []),
        KUBERNETES_EXEC_INFO: execInfo(this.#setup),
      },
      stdio: ["ignore", "pipe", "pipe"],
      windowsHide: true,
    });
    await once(child, "spawn");
    onAbort(signal, () => {
      child.kill("SIGKILL");
      for (const pipe of [child.stdout, child.stderr]) pipe.destroy();
    });
    // Only a failure waits for the end of stderr, which an agent that the plugin has started may keep open.
    const complaint = lastText(child.stderr, MAX_COMPLAINT_CHARS).catch(() => "");
    const [[code, killer], output] = await Promise.all([once(child, "exit"), lastText(child.stdout, MAX_ANSWER_CHARS)]);
    if (code !== 0) throw new Error((await complaint).trim() || `it ended with ${killer ?? `exit code ${code}`}`);
    return output;
  }
}

function execInfo({ settings, cluster, pluginConfig }: PluginSetup): string {
  const { apiVersion = "client.authentication.k8s.io/v1beta1", provideClusterInfo } = settings;
  const aboutCluster = () => ({
    server: cluster.server,
    "tls-server-name": cluster.tlsServerName,
    "insecure-skip-tls-verify": cluster.skipTLSVerify || undefined,
    "certificate-authority-data": cluster.caFile ? readFileSync(cluster.caFile, "base64") : cluster.caData,
    "proxy-url": cluster.proxyUrl,
    config: pluginConfig ?? null,
  });
  const spec = { cluster: provideClusterInfo ? aboutCluster() : undefined, interactive: false };
  return JSON.stringify({ kind: "ExecCredential", apiVersion, spec });
}

/** No error may quote the output, as those of `JSON.parse` and of a bad HTTP header would. */
function credentialIn(output: string): Credential {
  let status: Credential | undefined;
  try {
    status = JSON.parse(output).status;
  } catch {
    throw new Error("its output is not a JSON object");
  }
  if (status?.token && /[^ -~]/.test(status.token))
    throw new Error("its token has a character that HTTP does not allow");
  if (status?.token || (status?.clientCertificateData && status.clientKeyData)) return status;
  throw new Error("its output has neither a token nor a certificate and key");
}

function isExpired({ expirationTimestamp }: Credential): boolean {
  return Date.parse(expirationTimestamp ?? "") <= Date.now();
}

async function lastText(stream: Readable, length: number): Promise<string> {
  let text = "";
  for await (const chunk of stream.setEncoding("utf8")) text = (text + chunk).slice(-length);
  return text;
}
