import { existsSync, readFileSync } from "node:fs";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { findHomeDir, KubeConfig, loadYaml } from "@kubernetes/client-node";
import { messageOf } from "@pstdio/plumbing/errors";
import { RpcError } from "@pstdio/rpc";
import type { PluginSettings } from "./credential-plugin.ts";

// The official client's `loadFromDefault` is unlike kubectl. It lets the last file choose the context, and it throws
// for a missing file, a repeated name or a flaw in an unused entry. So this file chooses the entries itself.

const SERVICE_ACCOUNT_TOKEN = "/var/run/secrets/kubernetes.io/serviceaccount/token";
const PLUGIN_EXTENSION = "client.authentication.k8s.io/exec";
/** Matches a line of YAML that is neither blank nor a comment. */
const CONTENT = /^\s*[^\s#]/m;

/** The parts of a configuration file that matter here. The official client reads the rest. */
interface ConfigFile {
  "current-context"?: string;
  contexts?: { name: string; context?: { cluster?: string; user?: string } }[];
  clusters?: { name: string; cluster?: { extensions?: { name: string; extension: unknown }[] } }[];
  users?: { name: string; user?: { tokenFile?: string; exec?: PluginSettings } }[];
}

/** A configuration whose context is fixed, and the settings of that context that a `KubeConfig` has no place for. */
export interface Context {
  config: KubeConfig;
  tokenFile?: string;
  /** What the cluster's entry has to say to a credential plugin. */
  pluginConfig?: unknown;
}

export function currentContext(given: KubeConfig | string | undefined): Context {
  if (given === undefined || typeof given === "string") {
    try {
      return given === undefined ? findContext() : contextIn([given]);
    } catch (error) {
      throw new RpcError("invalid", `Cannot read the Kubernetes configuration: ${messageOf(error)}`);
    }
  }
  if (typeof given?.getCurrentCluster !== "function")
    throw new RpcError("invalid", "kubeConfig must be a KubeConfig of @kubernetes/client-node, or the path of a file");
  // The context is pinned. If the app later switches it, this cluster must not be sent another cluster's credentials.
  return { config: Object.assign(Object.create(given), { currentContext: given.currentContext }) };
}

/** Looks where kubectl does, but does not go on to guess `localhost:8080`, where any local user could be listening. */
function findContext(): Context {
  const { KUBECONFIG, KUBERNETES_SERVICE_HOST } = process.env;
  const home = findHomeDir();
  const paths = KUBECONFIG ? KUBECONFIG.split(delimiter) : home ? [join(home, ".kube", "config")] : [];
  const context = contextIn(paths.filter((path) => existsSync(path)));
  if (!context.config.currentContext && KUBERNETES_SERVICE_HOST && existsSync(SERVICE_ACCOUNT_TOKEN))
    context.config.loadFromCluster();
  return context;
}

/** The first file that sets the current context decides it, and the first to have a name gives all of its entry. */
function contextIn(paths: string[]): Context {
  const files = paths.map((path) => ({ ...readConfigFile(path), folder: dirname(resolve(path)) }));
  function firstNamed<Entry extends { name: string }>(list: (file: ConfigFile) => Entry[] | undefined, name?: string) {
    return files
      .flatMap((file) => (list(file) ?? []).map((entry) => ({ ...entry, folder: file.folder })))
      .find((entry) => entry.name === name);
  }

  const config = new KubeConfig();
  const name = files.map((file) => file["current-context"]).find(Boolean);
  if (!name) return { config };
  const context = firstNamed((file) => file.contexts, name);
  if (!context) throw new Error(`there is no context ${JSON.stringify(name)}`);
  const cluster = firstNamed((file) => file.clusters, context.context?.cluster);
  if (!cluster) throw new Error(`the cluster of the context ${JSON.stringify(name)} is not defined`);
  const user = firstNamed((file) => file.users, context.context?.user);

  const exec = user?.user?.exec;
  // A command with no folder in it is looked up on the PATH.
  if (user && exec?.command && basename(exec.command) !== exec.command)
    exec.command = resolve(user.folder, exec.command);
  config.loadFromString(
    JSON.stringify({ "current-context": name, contexts: [context], clusters: [cluster], users: user && [user] }),
  );
  const inFolder = (entry: { folder: string } | undefined, path: string | undefined) =>
    entry && path ? resolve(entry.folder, path) : undefined;
  config.clusters = config.clusters.map((each) => ({ ...each, caFile: inFolder(cluster, each.caFile) }));
  config.users = config.users.map((each) => ({
    ...each,
    certFile: inFolder(user, each.certFile),
    keyFile: inFolder(user, each.keyFile),
  }));
  return {
    config,
    tokenFile: inFolder(user, user?.user?.tokenFile),
    pluginConfig: cluster.cluster?.extensions?.find((each) => each.name === PLUGIN_EXTENSION)?.extension,
  };
}

function readConfigFile(path: string): ConfigFile {
  try {
    const bytes = readFileSync(path);
    // Windows PowerShell's `>` writes UTF-16. The decoder drops a byte order mark.
    const text = new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes);
    const document = text.split(/^---(?=\s|$)/m).find((each) => CONTENT.test(each));
    // With `json`, a key may be repeated, as kubectl allows.
    const file = document === undefined ? {} : loadYaml<ConfigFile>(document, { json: true });
    if (typeof file !== "object" || Array.isArray(file)) throw new Error("it is not a map of settings");
    for (const list of [file.contexts, file.clusters, file.users]) {
      const names = list?.map(({ name }) => name) ?? [];
      const repeated = names.find((name, index) => names.indexOf(name) !== index);
      if (repeated !== undefined) throw new Error(`it has the name ${JSON.stringify(repeated)} twice`);
    }
    return file;
  } catch (error) {
    // Keep only the first line. The rest of the parser's message quotes the file, which holds credentials.
    throw new Error(`${path}: ${messageOf(error).split("\n")[0]}`);
  }
}
