import { readFile } from "node:fs/promises";
import type { Cluster, KubeConfig, User } from "@kubernetes/client-node";
import { messageOf } from "@pstdio/plumbing/errors";
import { RpcError } from "@pstdio/rpc";
import { type Credential, type CredentialPlugin, credentialPlugin } from "./credential-plugin.ts";
import { currentContext } from "./kubeconfig.ts";

/** The API server did not accept a request's credentials, so it has done nothing. */
export class Unauthorized extends RpcError {}

/** Knows where a cluster is, and decides which credentials each request to it carries. */
export class ClusterAccess {
  /** The API server's address. */
  readonly server: string;
  /** The context's namespace. */
  readonly namespace: string | undefined;
  readonly #config: KubeConfig;
  readonly #cluster: Cluster;
  readonly #user: User;
  readonly #tokenFile: string | undefined;
  readonly #plugin: CredentialPlugin | undefined;

  constructor(given: KubeConfig | string | undefined, timeoutMs: number) {
    const { config, tokenFile, pluginConfig } = currentContext(given);
    const cluster = config.getCurrentCluster();
    if (!cluster?.server) throw new RpcError("invalid", "The Kubernetes configuration has no current cluster");
    if (!/^https?:\/\//.test(cluster.server))
      throw new RpcError("invalid", `The cluster's server must start with https:// or http://, got ${cluster.server}`);
    this.server = cluster.server.replace(/\/$/, "");
    this.namespace = config.getContextObject(config.getCurrentContext())?.namespace;
    this.#config = config;
    // The official client ignores the cluster's certificate authority unless there is a user.
    const { exec: settings, ...user }: User = config.getCurrentUser() ?? { name: "" };

    if (this.server.startsWith("http:")) {
      // Like kubectl, send no credential in the clear. The client accepts such a server only with `skipTLSVerify`.
      this.#cluster = { name: cluster.name, server: this.server, proxyUrl: cluster.proxyUrl, skipTLSVerify: true };
      this.#user = { name: user.name, impersonateUser: user.impersonateUser };
      return;
    }
    this.#cluster = cluster;
    this.#user = user;
    this.#tokenFile = tokenFile;
    // As in kubectl, a credential in the configuration is preferred to a plugin's.
    const hasCredential = tokenFile || user.token || user.username || user.certData || user.certFile;
    if (settings && !hasCredential) this.#plugin = credentialPlugin({ settings, cluster, pluginConfig, timeoutMs });
  }

  /** Calls `send` with a configuration that has fresh credentials. If a plugin's are refused, it tries once more. */
  async request<Value>(send: (config: KubeConfig) => Promise<Value>): Promise<Value> {
    if (this.#tokenFile) return send(this.#configWith({ token: await tokenIn(this.#tokenFile) }));
    if (!this.#plugin) return send(this.#configWith({}));
    const credential = await this.#plugin.credential();
    try {
      return await send(this.#configWith(credential));
    } catch (error) {
      if (!(error instanceof Unauthorized)) throw error;
      this.#plugin.forget(credential);
      return send(this.#configWith(await this.#plugin.credential()));
    }
  }

  #configWith({ token, clientCertificateData: cert, clientKeyData: key }: Credential): KubeConfig {
    const base64 = (pem: string): string => Buffer.from(pem).toString("base64");
    const user: User = {
      ...this.#user,
      ...(token && { token }),
      ...(cert && key && { certData: base64(cert), keyData: base64(key) }),
    };
    return Object.assign(Object.create(this.#config), {
      getCurrentCluster: () => this.#cluster,
      getCurrentUser: () => user,
    });
  }
}

/** The file is read for each request, because such a token is rotated. */
async function tokenIn(path: string): Promise<string> {
  try {
    return (await readFile(path, "utf8")).trim();
  } catch (error) {
    throw new RpcError("unavailable", `Cannot read the Kubernetes token: ${messageOf(error)}`);
  }
}
