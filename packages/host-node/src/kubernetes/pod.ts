import { STATUS_CODES } from "node:http";
import {
  ApiException,
  CoreV1Api,
  createConfiguration,
  type KubeConfig,
  ServerConfiguration,
  type V1Pod,
} from "@kubernetes/client-node";
import type { FarKeeperOption } from "@pstdio/contract";
import { messageOf } from "@pstdio/plumbing/errors";
import { RpcError } from "@pstdio/rpc";
import { timeoutsFrom, withinTime } from "../remote/timeouts.ts";
import { ClusterAccess, Unauthorized } from "./access.ts";

/** A pod, and how to reach its cluster. An option that is wrong throws `invalid` at once. */
export interface KubernetesProviderOptions {
  /** The pod's name. The pod must be running when a session opens. */
  pod: string;
  /** The pod's namespace. The default is that of the current context, or else `default`. */
  namespace?: string;
  /** The container to run in. As with `kubectl exec`, the default is the pod's default container, or else its first. */
  container?: string;
  /**
   * A `KubeConfig`, or the path of a configuration file. By default it is found as `kubectl` finds it. The provider
   * keeps to the context that is current when it is created.
   */
  kubeConfig?: KubeConfig | string;
  /**
   * The time in milliseconds that the cluster or a credential plugin has to answer, or a program to start. The default
   * is 20,000.
   */
  timeoutMs?: number;
  /**
   * The time in milliseconds between probes of a session's link. After three unanswered probes in a row, the session
   * fails. The default is 10,000.
   */
  keepaliveMs?: number;
  /**
   * Runs a `background` grant's sessions and temporary shells in a keeper in the pod, so that they outlive every
   * host. That needs Node and `pstdio-term` there. Give `{ command }` if `pstdio-term stdio` does not start it.
   */
  keeper?: FarKeeperOption;
}

const DEFAULT_CONTAINER = "kubectl.kubernetes.io/default-container";
const NAME = /^[a-z0-9](?:[-.a-z0-9]{0,251}[a-z0-9])?$/;
const [UNAUTHORIZED, FORBIDDEN, NOT_FOUND] = [401, 403, 404];

/** Asks the API server about one pod, and words the errors that concern it. */
export class Pod {
  readonly access: ClusterAccess;
  readonly name: string;
  readonly namespace: string;
  readonly keepaliveMs: number;
  readonly #timeoutMs: number;
  readonly #container: string | undefined;

  constructor(options: KubernetesProviderOptions) {
    if (!options) throw new RpcError("invalid", "kubernetesProvider needs options that name a pod");
    const { pod, namespace, container, kubeConfig } = options;
    const { timeoutMs, keepaliveMs } = timeoutsFrom(options);
    this.access = new ClusterAccess(kubeConfig, timeoutMs);
    this.name = checkName("pod", pod);
    this.namespace = checkName("namespace", namespace ?? this.access.namespace ?? "default");
    this.#container = container === undefined ? undefined : checkName("container", container);
    this.#timeoutMs = timeoutMs;
    this.keepaliveMs = keepaliveMs;
  }

  get label(): string {
    return `the pod ${this.namespace}/${this.name}`;
  }

  /** Settles as `work` does, unless the cluster takes too long to do `what`. */
  within<Value>(what: string, work: Promise<Value>): Promise<Value> {
    return withinTime(this.#timeoutMs, `The cluster at ${this.access.server} did not ${what}`, work);
  }

  /** Chooses the container to run in, or throws the reason why nothing can run there now. */
  async runningContainer(): Promise<{ container: string | undefined; podUid?: string }> {
    const pod = await this.#read();
    if (pod === "hidden") return { container: this.#container };
    if (pod === "missing") throw new RpcError("unavailable", `Cannot find ${this.label}`);
    const names = [pod.spec?.containers, pod.spec?.initContainers, pod.spec?.ephemeralContainers].flatMap(
      (each) => each?.map(({ name }) => name) ?? [],
    );
    const name = this.#container ?? pod.metadata?.annotations?.[DEFAULT_CONTAINER] ?? names[0] ?? "";
    if (!names.includes(name)) {
      throw new RpcError(
        "unavailable",
        `There is no container ${name} in ${this.label}, which has ${names.join(", ")}`,
      );
    }
    const {
      containerStatuses = [],
      initContainerStatuses = [],
      ephemeralContainerStatuses = [],
      phase,
    } = pod.status ?? {};
    const state = [...containerStatuses, ...initContainerStatuses, ...ephemeralContainerStatuses].find(
      (each) => each.name === name,
    )?.state;
    if (state?.running) return { container: name, podUid: pod.metadata?.uid };
    const reason = state?.waiting?.reason ?? state?.terminated?.reason;
    throw new RpcError(
      "unavailable",
      `The container ${name} in ${this.label} is not running: the pod is ${phase}${reason ? ` (${reason})` : ""}`,
    );
  }

  /**
   * Whether the pod that had this `uid` is known to be deleted. A StatefulSet soon makes another with the same name.
   */
  async isDeleted(uid: string | undefined): Promise<boolean> {
    const pod = await this.#read().catch(() => "hidden" as const);
    if (typeof pod === "string") return pod === "missing";
    return pod.metadata?.deletionTimestamp !== undefined || (uid !== undefined && pod.metadata?.uid !== uid);
  }

  isReachable(): Promise<boolean> {
    return this.#read().then(
      () => true,
      () => false,
    );
  }

  /** Makes the error for a request that the API server refused with this status. */
  refusal(status: number | undefined, body: string): RpcError {
    const said = /"message":\s*("(?:[^"\\]|\\.)*")/.exec(body)?.[1];
    const cause = said ? JSON.parse(said) : body.trim() || STATUS_CODES[status ?? 0];
    const Refusal = status === UNAUTHORIZED ? Unauthorized : RpcError;
    return new Refusal("unavailable", `The API server refused to run a program in ${this.label}: ${cause}`);
  }

  cannotRunShell(cause: string): RpcError {
    return new RpcError("unavailable", `Cannot run /bin/sh in ${this.label}: ${cause}`);
  }

  unreachable(error: unknown): RpcError {
    return new RpcError("failed", `Cannot reach the API server at ${this.access.server}: ${messageOf(error)}`);
  }

  /**
   * Reads the pod. It is `"hidden"` if the account may not read it, although that account may still run programs in it.
   */
  #read(): Promise<V1Pod | "missing" | "hidden"> {
    return this.access.request((config) => this.#readWith(config));
  }

  #readWith(config: KubeConfig): Promise<V1Pod | "missing" | "hidden"> {
    const { name, namespace } = this;
    // A request that has timed out is aborted, or its socket would keep the process alive.
    const abandoned = new AbortController();
    const reading = this.#api(config, abandoned.signal)
      .readNamespacedPod({ name, namespace })
      .catch((error) => {
        if (!(error instanceof ApiException)) throw this.unreachable(error);
        if (error.code === NOT_FOUND) return "missing" as const;
        if (error.code === FORBIDDEN) return "hidden" as const;
        throw this.refusal(
          error.code,
          typeof error.body === "string" ? error.body : (JSON.stringify(error.body) ?? ""),
        );
      });
    return this.within("answer", reading).finally(() => abandoned.abort());
  }

  /** Makes the same client as `KubeConfig.makeApiClient`, except that `signal` aborts its requests. */
  #api(config: KubeConfig, signal: AbortSignal): CoreV1Api {
    const configuration = createConfiguration({
      baseServer: new ServerConfiguration(this.access.server, {}),
      authMethods: { default: config },
      promiseMiddleware: [
        {
          async pre(request) {
            request.setSignal(signal);
            return request;
          },
          post: async (response) => response,
        },
      ],
    });
    return new CoreV1Api(configuration);
  }
}

function checkName(option: string, name: string): string {
  if (typeof name === "string" && NAME.test(name)) return name;
  throw new RpcError("invalid", `${option} must be a Kubernetes name, got ${JSON.stringify(name)}`);
}
